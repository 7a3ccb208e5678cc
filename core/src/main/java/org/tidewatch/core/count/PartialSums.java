package org.tidewatch.core.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** Adds up changes before the last shuffle, where the current hour of {@code all} would otherwise be a hot key. */
public final class PartialSums {
    private static final long SUICIDE_MEASURES =
            Measures.mask(Measures.NAMES.stream().filter(Task::concernsSuicide).toList());

    /** Finds or opens an author's window, which is then changed in place. */
    public interface Windows {
        AuthorWindow of(String author, Bucket bucket) throws Exception;
    }

    private record Cell(Bucket bucket, SeriesKey series) {}

    private final Plans plans;
    private final Schedule schedule;
    private final Map<Cell, BucketDelta> sums = new HashMap<>();

    public PartialSums(Plans plans, Schedule schedule) {
        this.plans = plans;
        this.schedule = schedule;
    }

    /** Adds a change to its hour, day and week, less those that had sealed when it arrived. */
    public void add(Change change, Windows windows) throws Exception {
        Contribution post = change.contribution();
        Plans.Ready plan = plans.get(post.plan());
        boolean healthProtected = post.sources().stream().anyMatch(plan::followsTopics);
        var slices = PostSlices.of(post, plan.plan(), change.arrival() == PostEvent.ARCHIVED);
        List<SeriesKey> ofHours = plan.series(post.topics(), slices.ofHours());
        List<SeriesKey> ofDays = plan.series(post.topics(), slices.ofDays());
        String author = change.windowAuthor();
        for (Grain grain : Grain.values()) {
            Bucket bucket = plan.calendar().bucketOf(grain, post.time());
            if (change.arrival() < schedule.sealTime(bucket)) {
                AuthorWindow window = author == null ? null : windows.of(author, bucket);
                for (SeriesKey key : grain == Grain.HOUR ? ofHours : ofDays) {
                    add(
                            change,
                            new Cell(bucket, key),
                            window,
                            healthProtected,
                            plan.plan().custom());
                }
                if (grain == Grain.DAY) {
                    for (SeriesKey key : plan.series(post.topics(), UnscoredCells.slicesOf(post, plan.plan()))) {
                        add(change, new Cell(bucket, key), null, healthProtected, List.of());
                    }
                    for (SeriesKey key : SharedCells.of(post, plan.topics().get(0))) {
                        add(change, new Cell(bucket, key), null, healthProtected, List.of());
                    }
                }
            }
        }
    }

    public int size() {
        return sums.size();
    }

    /** Returns the sums and starts again from nothing. */
    public List<BucketDelta> drain() {
        List<BucketDelta> deltas =
                sums.values().stream().map(BucketDelta::trimmed).toList();
        sums.clear();
        return deltas;
    }

    /** @param healthProtected whether no author may be tied to suicide, or to a custom task, which may be about it */
    private void add(
            Change change, Cell cell, @Nullable AuthorWindow window, boolean healthProtected, List<CustomTask> custom) {
        BucketDelta sum = sums.computeIfAbsent(
                cell,
                key -> new BucketDelta(key.bucket(), key.series(), Tally.zero(), new HashMap<>(), new HashMap<>()));
        Contribution post = change.contribution();
        int weight = change.weight();
        long signed = window == null ? 0 : healthProtected ? post.measures() & ~SUICIDE_MEASURES : post.measures();
        add(
                sum.tally(),
                change,
                post.measures(),
                signed,
                window == null ? 0 : window.shift(cell.series(), signed, weight));
        addScores(sum.tally(), change, PackedScores.BUILT_IN);
        for (CustomTask task : custom) {
            Long measures = post.custom().get(task.version());
            if (measures != null && measures == Contribution.MISSED) {
                sum.missed().merge(task.version(), post.repost() ? 0L : weight, Long::sum);
            } else if (measures != null) {
                Tally tally = sum.custom().computeIfAbsent(task.version(), unused -> Tally.zero(task.measures()));
                addScores(tally, change, task.version());
                if (window == null || healthProtected) {
                    add(tally, change, measures, 0, 0);
                } else {
                    add(tally, change, measures, measures, window.shift(cell.series(), task, measures, weight));
                }
            }
        }
    }

    /**
     * @param signed those of the measures that are tied to an author
     * @param crossed those in which the author appears or disappears
     */
    private static void add(Tally tally, Change change, long measures, long signed, long crossed) {
        if (change.contribution().repost()) {
            add(tally.reposts(), measures, change.weight());
        } else {
            add(tally.counts(), measures, change.weight());
            add(tally.anonymous(), measures & ~signed, change.weight());
            add(tally.authors(), crossed, change.weight());
        }
    }

    private static void addScores(Tally tally, Change change, String key) {
        if (!change.contribution().repost()) {
            PackedScores.add(change.contribution().scores().get(key), change.weight(), tally);
        }
    }

    private static void add(long[] values, long measures, int weight) {
        for (long rest = measures; rest != 0; rest &= rest - 1) {
            values[Long.numberOfTrailingZeros(rest)] += weight;
        }
    }
}
