package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;

/**
 * Withholds a cohort's row if it would describe a few persons, since whoever made the cohorts knows their members. Such
 * a row never leaves the job, so it is a gap to the store, the exports and the detectors alike.
 */
final class CohortCells {
    private static final Comparator<SignalRow> SMALLEST_FIRST = Comparator.<SignalRow>comparingLong(
                    row -> row.tally().amountOf(Measures.POSTS).authors())
            .thenComparing(row -> row.series().slice().split());

    private CohortCells() {}

    /** Takes all the rows of one bucket. */
    static List<SignalRow> withoutSmall(List<SignalRow> rows, Plans plans) {
        var shown = new ArrayList<SignalRow>(rows.size());
        var cohortsByTopic = new HashMap<String, List<SignalRow>>();
        for (SignalRow row : rows) {
            if (!Slice.isCohort(row.series().slice().split())) {
                shown.add(row);
            } else if (row.bucket().grain() == Grain.DAY) {
                // Days alone: a week less its other days, or a day less its hours, would give back what is withheld.
                cohortsByTopic
                        .computeIfAbsent(row.series().version(), unused -> new ArrayList<>())
                        .add(row);
            }
        }
        cohortsByTopic.forEach((topic, cohorts) -> {
            // A topic's row holds the count of all its cohort's posts, so it goes where that row goes.
            List<SignalRow> ofAll =
                    cohortsByTopic.getOrDefault(plans.having(topic).topics().get(0), List.of());
            Set<Slice> withheld = withheldOf(cohorts, withheldOf(ofAll, Set.of()));
            cohorts.stream()
                    .filter(row -> !withheld.contains(row.series().slice()))
                    .forEach(shown::add);
        });
        return shown;
    }

    /** The whole less the shown cohorts is the sum of the withheld, so more go until that sum is of enough people. */
    private static Set<Slice> withheldOf(List<SignalRow> cohorts, Set<Slice> already) {
        var withheld = new HashSet<>(already);
        var rest = Tally.zero();
        var large = new ArrayList<SignalRow>();
        for (SignalRow row : cohorts) {
            if (already.contains(row.series().slice()) || isOfFew(row.tally())) {
                withheld.add(row.series().slice());
                rest.add(row.tally());
            } else if (!row.tally().equals(Tally.zero())) {
                large.add(row);
            }
        }
        large.sort(SMALLEST_FIRST);
        for (int next = 0; next < large.size() && isOfFew(rest); next++) {
            withheld.add(large.get(next).series().slice());
            rest.add(large.get(next).tally());
        }
        return withheld;
    }

    /** A task may have scored the posts of fewer authors than wrote. Nobody at all is a true zero. */
    private static boolean isOfFew(Tally tally) {
        return Stream.concat(Stream.of(Measures.POSTS), Task.PRIMARY.stream().map(Task::id))
                .map(tally::amountOf)
                .anyMatch(amount -> amount.count() + amount.reposts() > 0 && Disclosure.isOfFew(amount));
    }
}
