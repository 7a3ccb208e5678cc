package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/**
 * What a series and an earlier version of it made of the same posts, which lets detection use the earlier one's history.
 * It holds nothing of any one post. A later handover between the same two replaces it.
 *
 * @param predecessor the id of the earlier version
 * @param compared the time of the posts
 * @param measures those that both versions have: built-in ones by name, and others by {@link #keyOf}
 * @param population all posts of the slice, whatever their topic; null if the versions agree on them
 * @param shifts in place of {@code measures} where the earlier version is seeded, as the two share no post
 * @param trial only where the earlier version is seeded, and was not refused
 */
public record Handover(
        SeriesKey series,
        String predecessor,
        Span compared,
        Map<String, Overlaps> measures,
        @Nullable Overlaps population,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Shift> shifts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Trial trial)
        implements SignalUpdate {
    /** Hours are compared by the time of day, as the posts that a version gains may keep other hours than the rest. */
    public static final int PARTS_OF_DAY = 6;

    /** The period of a whole day. The parts of a day follow it, from midnight in UTC. */
    public static final int WHOLE_DAY = 0;

    private static final long PART = Duration.ofDays(1).toMillis() / PARTS_OF_DAY;

    /** Each list is indexed by {@link #periodOf}. An author counts once a day, or in a part of the day once an hour. */
    public record Overlaps(List<Overlap> posts, List<Overlap> authors) {}

    /**
     * How a live series stands to its seeded past.
     *
     * @param ratio of the live share, or of the count where there is no total, to the seeded one
     * @param doubt the variance of its logarithm; above zero
     */
    public record Shift(double ratio, double doubt) {}

    /**
     * A rise that is under way when a run begins looks like an archive that differs. So the first buckets are also held
     * against the archive as it is.
     *
     * @param until the alerts of buckets that begin before it are provisional
     * @param shifts those that convert nothing
     */
    public record Trial(long until, Map<String, Shift> shifts) {}

    public Handover {
        shifts = Objects.requireNonNullElse(shifts, Map.of());
    }

    public Handover(
            SeriesKey series,
            String predecessor,
            Span compared,
            Map<String, Overlaps> measures,
            @Nullable Overlaps population) {
        this(series, predecessor, compared, measures, population, Map.of(), null);
    }

    /** From the same series as an archive has it. With no shifts and no trial, it takes an earlier one back. */
    public static Handover ofSeed(
            SeriesVersion seeded, Slice slice, Span compared, Map<String, Shift> shifts, @Nullable Trial trial) {
        return new Handover(
                new SeriesKey(seeded.withSeed("").id(), slice), seeded.id(), compared, Map.of(), null, shifts, trial);
    }

    /** Whether its trial has no end yet. */
    @JsonIgnore
    public boolean isOnTrial() {
        return trial != null && trial.until() == Long.MAX_VALUE;
    }

    public Handover withShifts(Map<String, Shift> others) {
        return new Handover(series, predecessor, compared, measures, population, others, trial);
    }

    public boolean carries(String measure) {
        return measures.containsKey(measure) || shifts.containsKey(measure);
    }

    public static int periodOf(Bucket bucket) {
        return bucket.grain() == Grain.HOUR
                ? 1 + Math.floorMod(Math.floorDiv(bucket.start(), PART), PARTS_OF_DAY)
                : WHOLE_DAY;
    }

    /** Names a measure of one version of a custom task. */
    public static String keyOf(CustomTask task, String measure) {
        return task.version() + " " + measure;
    }

    /** The same for another slice. One for a pattern holds for each slice that it stands for. */
    public Handover in(Slice slice) {
        return new Handover(
                new SeriesKey(series.version(), slice), predecessor, compared, measures, population, shifts, trial);
    }

    public SeriesKey earlierSeries() {
        return new SeriesKey(predecessor, series.slice());
    }
}
