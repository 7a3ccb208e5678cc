package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.SeriesSql;

/** The alerts that stand, one for each alarming signal and bucket. {@link Episodes} has them by event. */
public final class Alerts {
    private static final String FROM =
            " from series_version v join versioned_alert a on a.data_set = v.data_set and a.version = v.id"
                    + " join (select id as episode, kind, kind_evidence, severity, severity_reason, data_set as owner from episode) e"
                    + " using (episode) where owner = a.data_set and v.data_set = ? and grain = ? and not withdrawn";

    private static final String[] SIGNAL_ORDER = Measures.SIGNALS.toArray(String[]::new);
    private static final String WITHIN_BUCKET =
            SeriesSql.TOPIC_ORDER + ", array_position(?::text[], signal), signal collate \"C\"";

    /** The id of an alert's dimension of places, or the empty text. */
    private static final String KIND_OF_PLACE = "coalesce(substring(split from '^ \\{\"("
            + Dimension.OF_PLACES.stream().map(Dimension::id).collect(Collectors.joining("|")) + ")\":'), '')";

    private final Transactions transactions;

    public Alerts(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Counts those of every slice. */
    public long count(String dataSetId, Grain grain) {
        return transactions
                .query(transaction ->
                        transaction.list("select count(*)" + FROM, row -> row.getLong(1), dataSetId, grain))
                .get(0);
    }

    /** Counts those in the series of single languages. */
    public long countInLanguages(String dataSetId, Grain grain) {
        return transactions
                .query(transaction -> transaction.list(
                        "select count(*)" + FROM + " and language <> '*'", row -> row.getLong(1), dataSetId, grain))
                .get(0);
    }

    /** Counts those of named places and origins, which are all days. */
    public long countInPlaces(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select count(*)" + FROM + " and " + KIND_OF_PLACE + " <> ''",
                        row -> row.getLong(1),
                        dataSetId,
                        Grain.DAY))
                .get(0);
    }

    /** The alarming days of every slice that has no place. */
    public List<StoredAlert> latest(String dataSetId, List<String> topics, Span span, int limit) {
        return latest(dataSetId, topics, null, null, null, Grain.DAY, span, limit);
    }

    /**
     * The topics' newest alerts in buckets that start within the span, newest first. Null is any source or language.
     *
     * @param kindOfPlace null for the alerts that have no place
     */
    public List<StoredAlert> latest(
            String dataSetId,
            List<String> topics,
            @Nullable String source,
            @Nullable String language,
            @Nullable Dimension kindOfPlace,
            Grain grain,
            Span span,
            int limit) {
        return transactions.query(transaction -> transaction.list(
                "select *" + FROM
                        + " and topic = any(?) and source = coalesce(?, source) and language = coalesce(?, language)"
                        + " and " + KIND_OF_PLACE + " = ?"
                        + " and bucket_start >= ? and bucket_start < ? order by bucket_start desc, " + WITHIN_BUCKET
                        + ", source collate \"C\", language collate \"C\" limit ?",
                Alerts::read,
                dataSetId,
                grain,
                topics.toArray(String[]::new),
                source,
                language,
                kindOfPlace == null ? "" : kindOfPlace.id(),
                timestamp(span.from()),
                timestamp(span.to()),
                SIGNAL_ORDER,
                limit));
    }

    /** Every alert of a grain, by time, topic, signal and slice. */
    public void forEach(String dataSetId, Grain grain, Consumer<StoredAlert> action) {
        transactions.run(transaction -> transaction.stream(
                "select *" + FROM + " order by bucket_start, " + WITHIN_BUCKET + ", " + SeriesSql.SLICE_ORDER,
                Alerts::read,
                action,
                dataSetId,
                grain,
                SIGNAL_ORDER));
    }

    private static Alert alertIn(ResultSet row) throws SQLException {
        return new Alert(
                row.getString("signal"),
                new Bucket(
                        Grain.valueOf(row.getString("grain")),
                        epochMillis(row, "bucket_start"),
                        epochMillis(row, "bucket_end")),
                Alert.Unit.valueOf(row.getString("unit")),
                row.getLong("observed"),
                row.getDouble("expected"),
                row.getDouble("low"),
                row.getDouble("high"),
                row.getDouble("upper"),
                row.getDouble("score"),
                row.getBoolean("provisional"));
    }

    /** From the columns of both {@code series_version} and {@code alert}. */
    static Episode.Member memberIn(ResultSet row) throws SQLException {
        return new Episode.Member(SeriesSql.version(row), SeriesSql.slice(row), alertIn(row));
    }

    private static StoredAlert read(ResultSet row) throws SQLException {
        return new StoredAlert(
                SeriesSql.version(row),
                row.getString("signal_version"),
                SeriesSql.slice(row),
                alertIn(row),
                row.getString("episode"),
                Episodes.assessmentIn(row));
    }
}
