package org.tidewatch.web.report;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.series.Completeness;

/** Consecutive days that were all missing, or all partly collected. */
record Gap(LocalDate from, LocalDate to, Completeness status) {
    /** Those between the first and the last of some finished days, by time. */
    static List<Gap> in(List<StoredRow> days, Calendar calendar) {
        var coverage = new TreeMap<LocalDate, Double>();
        days.forEach(day -> coverage.put(
                calendar.dateOf(day.row().bucket().start()), day.row().coverage()));
        var gaps = new ArrayList<Gap>();
        for (LocalDate date :
                coverage.firstKey().datesUntil(coverage.lastKey().plusDays(1)).toList()) {
            if (coverage.getOrDefault(date, 0.0) >= 1) {
                continue;
            }
            var status = coverage.containsKey(date) ? Completeness.PARTIAL : Completeness.MISSING;
            Gap last = gaps.isEmpty() ? null : gaps.get(gaps.size() - 1);
            if (last != null && last.status == status && last.to.plusDays(1).equals(date)) {
                gaps.set(gaps.size() - 1, new Gap(last.from, date, status));
            } else {
                gaps.add(new Gap(date, date, status));
            }
        }
        return gaps;
    }
}
