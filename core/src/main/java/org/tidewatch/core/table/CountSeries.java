package org.tidewatch.core.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.detect.DailyCount;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Judgement;

/** The rows of one series, in date order and one a day. */
public final class CountSeries {
    private final String name;
    private final List<CountRow> rows;
    private final int firstWithTotal;

    public CountSeries(String name, List<CountRow> rows) {
        this.name = name;
        this.rows = rows;
        int at = 0;
        while (at < rows.size() && rows.get(at).total() == CountRow.MISSING) {
            at++;
        }
        firstWithTotal = at;
    }

    public String name() {
        return name;
    }

    public List<CountRow> rows() {
        return rows;
    }

    /** A day with no count, with nothing collected, or with no total although earlier days had one. */
    public boolean isGap(int at) {
        return rows.get(at).count() == CountRow.MISSING
                || (at >= firstWithTotal && rows.get(at).total() <= 0);
    }

    /** An entry for each row. Counts and shares are not comparable, so the method starts again where totals begin. */
    public List<Optional<Judgement>> judgedBy(DailyMethod method) {
        var judgements = new ArrayList<>(Collections.nCopies(rows.size(), Optional.<Judgement>empty()));
        judge(method, 0, firstWithTotal, judgements);
        judge(method, firstWithTotal, rows.size(), judgements);
        return judgements;
    }

    private void judge(DailyMethod method, int from, int to, List<Optional<Judgement>> judgements) {
        var days = new ArrayList<DailyCount>();
        for (int at = from; at < to; at++) {
            if (!isGap(at)) {
                CountRow row = rows.get(at);
                long total = row.total() == CountRow.MISSING ? DailyCount.NO_TOTAL : row.total();
                days.add(new DailyCount(row.date().toEpochDay(), row.count(), total));
            }
        }
        var judged = method.judge(days).iterator();
        for (int at = from; at < to; at++) {
            if (!isGap(at)) {
                judgements.set(at, judged.next());
            }
        }
    }
}
