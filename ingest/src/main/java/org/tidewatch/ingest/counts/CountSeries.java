package org.tidewatch.ingest.counts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.detect.DailyCount;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Judgement;

/** The rows of one series, in date order and one a day. */
public final class CountSeries {
    private final String name;
    private final List<CountRow> rows;
    private final int firstWithTotal;

    private CountSeries(String name, List<CountRow> rows) {
        this.name = name;
        this.rows = rows;
        int at = 0;
        while (at < rows.size() && rows.get(at).total() == CountRow.MISSING) {
            at++;
        }
        firstWithTotal = at;
    }

    /** A repeated row counts once, as in exports that overlap. Two rows that disagree cannot both be the day's count. */
    static CountSeries of(String source, String name, List<CountRow> unsorted) {
        unsorted.sort(Comparator.comparing(CountRow::date));
        var rows = new ArrayList<CountRow>(unsorted.size());
        CountRow last = null;
        for (CountRow row : unsorted) {
            if (last == null || !last.date().equals(row.date())) {
                rows.add(row);
                last = row;
            } else if (last.count() != row.count() || last.total() != row.total()) {
                throw new TidewatchException(
                        "%s: lines %d and %d give different values for series '%s' on %s; keep one row a day, or name the column that tells them apart with --series-column"
                                .formatted(source, last.line(), row.line(), name, row.date()));
            }
        }
        return new CountSeries(name, rows);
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
