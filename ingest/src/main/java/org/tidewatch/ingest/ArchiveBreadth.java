package org.tidewatch.ingest;

import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Plan;

/** Estimates, from a sample of each day, into how many rows an archive's posts spread. */
public final class ArchiveBreadth {
    private static final int ONE_IN = 16;
    private static final long DAY = Duration.ofDays(1).toMillis();

    /**
     * What an average post has.
     *
     * @param topics with {@code all}
     * @param places its named places and its origin
     * @param placesOfDay how many different ones the posts of its day have
     */
    public record OfAPost(double topics, double places, int placesOfDay) {}

    private static final class Day {
        long posts;
        long sampled;
        long topics;
        long places;
        final BitSet placesSeen = new BitSet();
    }

    private final Plans.Ready plan;
    private final Map<Long, Day> days = new HashMap<>();
    private final Map<DimensionValue, Integer> placeNumbers = new HashMap<>();

    ArchiveBreadth(Plan plan) {
        this.plan = new Plans(List.of(plan)).get(plan.id());
    }

    void note(Post post) {
        Day day = days.computeIfAbsent(Math.floorDiv(post.time(), DAY), unused -> new Day());
        if (day.posts++ % ONE_IN == 0) {
            day.sampled++;
            day.topics += plan.topicsOf(post).size();
            day.places += post.dimensions().size();
        }
        for (DimensionValue place : post.dimensions()) {
            day.placesSeen.set(placeNumbers.computeIfAbsent(place, unused -> placeNumbers.size()));
        }
    }

    /** For the day that starts at a time, in any zone. */
    public OfAPost onDayFrom(long start) {
        List<Day> touched = LongStream.of(start, start + DAY - 1)
                .mapToObj(time -> days.get(Math.floorDiv(time, DAY)))
                .filter(Objects::nonNull)
                .toList();
        double sampled =
                Math.max(1, touched.stream().mapToLong(day -> day.sampled).sum());
        return new OfAPost(
                Math.max(1, touched.stream().mapToLong(day -> day.topics).sum() / sampled),
                touched.stream().mapToLong(day -> day.places).sum() / sampled,
                touched.stream()
                        .mapToInt(day -> day.placesSeen.cardinality())
                        .max()
                        .orElse(0));
    }
}
