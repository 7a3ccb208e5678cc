package org.tidewatch.sink.series;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;

/** What the queries on series share. They call the table of series versions {@code v}. */
public final class SeriesSql {
    /** The same on every server, whatever its locale. */
    public static final String TOPIC_ORDER =
            "v.topic <> '" + SeriesVersion.ALL_TOPIC + "', v.topic collate \"C\", v.ordinal";

    /** The whole comes before its parts. */
    public static final String SLICE_ORDER = Stream.of("source", "language", "split")
            .map(part -> "%1$s <> '%2$s', %1$s collate \"C\"".formatted(part, Slice.ANY))
            .collect(Collectors.joining(", "));

    /** Whether a row's bucket touches a span, whose ends are the next two parameters. */
    static final String TOUCHING =
            "extract(epoch from bucket_end) * 1000 > ? and extract(epoch from bucket_start) * 1000 < ?";

    private SeriesSql() {}

    public static SeriesVersion version(ResultSet row) throws SQLException {
        return new SeriesVersion(
                row.getString("topic"),
                row.getString("query"),
                row.getString("zone"),
                row.getString("model"),
                row.getString("sources"),
                row.getString("identifier"),
                row.getString("word_rules"),
                row.getString("gazetteer"),
                row.getString("seed"),
                row.getObject("sample_rate") == null
                        ? null
                        : new ScoringSample(row.getDouble("sample_rate"), row.getLong("sample_seed")));
    }

    public static Slice slice(ResultSet row) throws SQLException {
        return Slice.ofDivision(row.getString("source"), row.getString("language"), row.getString("split"));
    }

    /** The columns that name a series, which come first in its tables, and then the others. */
    public static List<Object> parameters(String dataSetId, SeriesKey series, @Nullable Object... others) {
        Slice slice = series.slice();
        var parameters = new ArrayList<Object>(
                List.of(dataSetId, series.version(), slice.source(), slice.language(), slice.division()));
        parameters.addAll(Arrays.asList(others));
        return parameters;
    }
}
