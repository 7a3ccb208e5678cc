package org.tidewatch.ingest.table.dated;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/**
 * What the user says about one series. Null leaves a choice to the file.
 *
 * @param setting the one that names this series, for messages
 * @param name a column, a row of a table with dates across, or a signal of an export; or several, joined by {@code +}
 * @param total the column that the values are shares of
 * @param weight the column of sizes, for values that are means
 * @param where what a row must hold, by column
 */
public record SeriesChoice(
        Setting setting,
        Path file,
        @Nullable String sheet,
        @Nullable String name,
        @Nullable String total,
        @Nullable String weight,
        Map<String, String> where,
        Shared shared) {

    /** What an export's rows are made into. */
    public enum Measure {
        SHARE,
        COUNT,
        AUTHOR_SHARE,
        AUTHORS
    }

    /** What becomes of several different rows for one date. */
    public enum Rows {
        REFUSED,
        ADDED,
        /** They must hold the same value, which counts once. */
        AGREEING
    }

    /** The choices that hold for every file of a command. */
    public record Shared(String topic, Measure measure, DatedFormat format, Rows rows) {
        public Shared(String topic, Measure measure, DatedFormat format) {
            this(topic, measure, format, Rows.REFUSED);
        }

        boolean sumRows() {
            return rows == Rows.ADDED;
        }
    }

    SeriesChoice named(@Nullable String other) {
        return new SeriesChoice(setting, file, sheet, other, total, weight, where, shared);
    }

    /** The same series in a table of totals. {@link #where} does not reach that table, so its sum would hold too much. */
    SeriesChoice totalsIn(Path totals) {
        Rows rows = shared.sumRows() && !where.isEmpty() ? Rows.AGREEING : shared.rows();
        var reading = new Shared(shared.topic(), shared.measure(), shared.format(), rows);
        return new SeriesChoice(setting, totals, null, name, null, null, Map.of(), reading);
    }

    /** The setting that gives {@link #where}. */
    Setting whereSetting() {
        return new Setting(setting.name() + "-where");
    }

    /** The table has no such column or row. */
    static final class NoSuchSeries extends TidewatchException {
        private static final long serialVersionUID = 1;

        private NoSuchSeries(String message) {
            super(message);
        }
    }

    TidewatchException refusal(String cause) {
        return new TidewatchException(aboutFile(cause));
    }

    NoSuchSeries missing(String cause) {
        return new NoSuchSeries(aboutFile(cause));
    }

    private String aboutFile(String cause) {
        return (file + ": " + cause).replaceAll("\\p{Cntrl}", " ");
    }

    /** Names for a message. */
    static String listed(Collection<String> names) {
        int shown = 30;
        return names.stream()
                        .limit(shown)
                        .map(name -> StringUtils.abbreviate(name, 40))
                        .collect(Collectors.joining(", "))
                + (names.size() > shown ? " and more" : "");
    }
}
