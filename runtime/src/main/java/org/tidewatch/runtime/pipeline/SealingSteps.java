package org.tidewatch.runtime.pipeline;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.ingest.ArchiveBreadth;

/** The times at which a replay's clock waits for the store. A checkpoint holds its rows in memory, so they leave a part at a time. */
final class SealingSteps {
    private static final int RECORDS_IN_A_STEP = 40_000;

    /** The job seals some while the store takes the first. */
    private static final int STEPS_UNDER_WAY = 3;

    private static final int HOURS = 24;

    private final NavigableSet<Long> times = new TreeSet<>();

    /**
     * Each estimate is the rows if no two posts shared one, or else the series that there are.
     *
     * @param postsByDay every day that is covered or has posts
     * @param splits the values that have series of their own, and so are {@code languages}
     * @param cohorts whether the splits are cohorts, which have a row for every day
     */
    SealingSteps(
            NavigableMap<LocalDate, Long> postsByDay,
            Calendar calendar,
            int topics,
            ArchiveBreadth breadth,
            int splits,
            int languages,
            boolean cohorts) {
        double records = 0;
        for (var day : postsByDay.entrySet()) {
            long start = calendar.startOf(day.getKey());
            ArchiveBreadth.OfAPost post = breadth.onDayFrom(start);
            double matches = day.getValue() * post.topics();
            double split = splits > 0 ? matches : 0;
            double placed = matches * post.places();
            double ofHours = Math.min(matches, HOURS * topics) + Math.min(split, HOURS * topics * splits);
            double ofDay = Math.min(matches, topics)
                    + Math.min(split, topics * splits)
                    + Math.min(placed, topics * post.placesOfDay());
            double inLanguages = Math.min(matches + split + placed, ofDay * languages);
            double all = HOURS + ofHours + 2 * (ofDay + inLanguages) + (cohorts ? topics * splits : 0);
            if (records > 0 && records + all > RECORDS_IN_A_STEP) {
                times.add(start);
                records = 0;
            }
            records += all;
        }
    }

    /** The time to move on to, from the one that the store has reached. */
    long after(long reached) {
        return times.tailSet(reached, false).stream()
                .skip(STEPS_UNDER_WAY - 1)
                .findFirst()
                .orElse(Progress.END);
    }
}
