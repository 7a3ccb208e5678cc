package org.tidewatch.web.outcomes;

import io.javalin.http.BadRequestResponse;
import java.time.LocalDate;
import java.util.List;
import java.util.TreeMap;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.sink.series.StoredRow;

/**
 * A stored signal as {@code associate} would read it from an export, less the day that is not over.
 *
 * @param leftOut days that were only partly collected, or are not over
 * @param withheld days on which a place had too few authors
 */
record DailySignal(DatedSeries series, int leftOut, int withheld) {
    /** {@code rows}: one for each day, by time. */
    static DailySignal of(List<StoredRow> rows, String signal, boolean asShare) {
        var values = new TreeMap<LocalDate, DatedSeries.Ratio>();
        String version = null;
        int leftOut = 0;
        boolean scored = signal.equals(Measures.POSTS);
        int withheld = 0;
        for (StoredRow stored : rows) {
            SignalRow row = stored.row();
            LocalDate date = stored.version().calendar().dateOf(row.bucket().start());
            if (row.stage() == Stage.OPEN || row.coverage() < DatedSeries.LEAST_COVERAGE) {
                leftOut++;
                continue;
            }
            if (Disclosure.withholds(row)) {
                withheld++;
                continue;
            }
            if (version != null && !version.equals(row.series().version())) {
                throw new BadRequestResponse("The model, query or sources of this series changed on " + date
                        + ", and its versions cannot be compared. Choose dates before that day, or from it on.");
            }
            version = row.series().version();
            double count = (double) row.amountOf(signal).count();
            Amount total = row.totalOf(signal);
            scored |= total != null && total.count() > 0;
            if (!asShare && Sampled.of(row, signal) != null) {
                throw new BadRequestResponse(
                        "This signal was counted in a sample of the posts. Use its share, and not its count.");
            }
            if (!asShare) {
                values.put(date, new DatedSeries.Ratio(count, row.coverage()));
            } else if (total != null && total.count() > 0) {
                values.put(date, new DatedSeries.Ratio(count, total.count() / 100.0));
            }
        }
        if (version != null && !scored) {
            throw new BadRequestResponse("No post of this series was scored for the signal in these dates.");
        }
        if (values.isEmpty()) {
            throw new BadRequestResponse(
                    "The signal has no whole day with a " + (asShare ? "share" : "count") + " in these dates.");
        }
        return new DailySignal(new DatedSeries(signal, "posts", asShare, true, values), leftOut, withheld);
    }
}
