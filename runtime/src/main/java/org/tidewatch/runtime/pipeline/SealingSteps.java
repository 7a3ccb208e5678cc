package org.tidewatch.runtime.pipeline;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.time.Calendar;

/** The times at which a replay's clock waits for the store. A checkpoint holds its rows in memory, so they leave a part at a time. */
final class SealingSteps {
    private static final int RECORDS_AT_ONCE = 40_000;
    /** Its hours and itself. */
    private static final int BUCKETS_OF_A_DAY = 25;

    private static final int GRAINS = 3;

    private final NavigableSet<Long> times = new TreeSet<>();

    /**
     * Nobody knows yet which topics a post matches, so each is taken to match all.
     *
     * @param postsByDay every day that is covered or has posts
     * @param splits the values that have series of their own, and so are {@code languages}
     * @param cohorts whether the splits are cohorts, which have a row for every day
     */
    SealingSteps(
            NavigableMap<LocalDate, Long> postsByDay,
            Calendar calendar,
            long topics,
            int splits,
            int languages,
            boolean cohorts) {
        long slicesOfAPost = 1L + Math.min(1, splits) + Math.min(1, languages);
        long ofEverySeries = BUCKETS_OF_A_DAY * (1L + splits) + languages;
        long records = 0;
        for (var day : postsByDay.entrySet()) {
            long ofTopic = Math.min(ofEverySeries, day.getValue() * slicesOfAPost * GRAINS) + (cohorts ? splits : 0);
            long ofDay = BUCKETS_OF_A_DAY + topics * ofTopic;
            if (records > 0 && records + ofDay > RECORDS_AT_ONCE) {
                times.add(calendar.startOf(day.getKey()));
                records = 0;
            }
            records += ofDay;
        }
    }

    /** The time to move on to, from the one that the store has reached. */
    long after(long reached) {
        return Objects.requireNonNullElse(times.higher(reached), Progress.END);
    }
}
