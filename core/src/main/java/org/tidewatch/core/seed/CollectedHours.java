package org.tidewatch.core.seed;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;

/**
 * The hours that an archive really covers. A file does not say when its collector began, ended or was down, and such
 * time would pass for calm. So it is told from the volume.
 */
public final class CollectedHours {
    /** Where fewer posts are due, chance may explain that there are next to none. */
    private static final double FEWEST_MISSED = 20;

    private static final double THIN_DAY = 0.25;
    private static final double EMPTY_HOUR = 0.1;
    /** An hour beside a gap counts only if it has this much of its usual volume. */
    private static final double FULL_HOUR = 0.75;
    /** A day with less than this share of the busiest days' posts holds strays, such as old posts that were quoted. */
    private static final double STRAY_DAY = 0.02;

    private static final int BUSIEST_DAYS = 7;

    private final Calendar calendar;
    private final NavigableMap<Long, Span> collected = new TreeMap<>();

    /** Takes every hour that the archive claims, with its posts. */
    public CollectedHours(Map<Bucket, Long> posts, Calendar calendar) {
        this.calendar = calendar;
        List<Bucket> hours = posts.keySet().stream()
                .sorted(Comparator.comparingLong(Bucket::start))
                .toList();
        long[] counts =
                hours.stream().mapToLong(hour -> posts.getOrDefault(hour, 0L)).toArray();
        var days = new HashMap<LocalDate, Long>();
        posts.forEach((hour, count) -> days.merge(calendar.dateOf(hour.start()), count, Long::sum));
        double usualDay = usualDayOf(days.values());
        boolean[] lost = new boolean[counts.length];
        double[] byTime = new double[24];
        for (int i = 0; i < counts.length; i++) {
            long ofDay = days.getOrDefault(calendar.dateOf(hours.get(i).start()), 0L);
            lost[i] = usualDay >= FEWEST_MISSED && ofDay < THIN_DAY * usualDay;
            // Each day has one vote, so that a day with an event does not set the rhythm.
            byTime[timeOf(hours.get(i))] += lost[i] || ofDay == 0 ? 0 : (double) counts[i] / ofDay;
        }
        double votes = Math.max(1, Arrays.stream(byTime).sum());
        double[] usual = hours.stream()
                .mapToDouble(hour -> usualDay * byTime[timeOf(hour)] / votes)
                .toArray();
        markSilences(counts, usual, lost);
        var spans = new ArrayList<Span>();
        for (int i = 0; i < counts.length; i++) {
            boolean atEdge = i == 0 || i == counts.length - 1 || lost[i - 1] || lost[i + 1];
            if (!lost[i] && !(atEdge && counts[i] < FULL_HOUR * usual[i])) {
                spans.add(new Span(hours.get(i).start(), hours.get(i).end()));
            }
        }
        Span.union(spans).forEach(span -> collected.put(span.from(), span));
    }

    /** From 0 to 1. */
    public double shareOf(Bucket bucket) {
        long from = Objects.requireNonNullElse(collected.floorKey(bucket.start()), bucket.start());
        double millis = collected.subMap(from, bucket.end()).values().stream()
                .mapToDouble(span -> (double) Math.max(0, span.within(bucket).length()))
                .sum();
        return millis / (double) (bucket.end() - bucket.start());
    }

    private int timeOf(Bucket hour) {
        return Instant.ofEpochMilli(hour.start()).atZone(calendar.zone()).getHour();
    }

    private static double usualDayOf(Collection<Long> days) {
        long[] sorted = days.stream()
                .mapToLong(day -> day)
                .filter(day -> day > 0)
                .sorted()
                .toArray();
        if (sorted.length == 0) {
            return 0;
        }
        double least = STRAY_DAY * (double) sorted[Math.max(0, sorted.length - BUSIEST_DAYS)];
        long[] real = Arrays.stream(sorted).filter(day -> day >= least).toArray();
        return (double) real[real.length / 2];
    }

    /** Those that are too long for chance, and those before the first post and after the last. */
    private static void markSilences(long[] counts, double[] usual, boolean[] lost) {
        for (int start = 0; start < counts.length; start++) {
            int end = start;
            double missed = 0;
            while (end < counts.length && (lost[end] || counts[end] <= EMPTY_HOUR * usual[end])) {
                missed += usual[end++];
            }
            if (missed >= FEWEST_MISSED || start == 0 || end == counts.length) {
                Arrays.fill(lost, start, end, true);
            }
            start = end;
        }
    }
}
