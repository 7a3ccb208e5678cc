package org.tidewatch.core.count;

import java.util.ArrayList;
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

    /** Finds or opens an author's window for a week, which is then changed in place. It is asked once for a change. */
    public interface Windows {
        AuthorPosts of(String author, Bucket week) throws Exception;
    }

    /** One series in one bucket. Its tally is only as long as its posts need. */
    private static final class Cell {
        Tally tally;
        Map<String, Tally> custom = Map.of();
        Map<String, Long> missed = Map.of();

        Cell(int measures) {
            tally = Tally.zero(measures);
        }
    }

    private record InBucket(Bucket bucket, Map<KnownSeries, Cell> cells) {}

    private final Plans plans;
    private final Schedule schedule;
    private final PostSeries series = new PostSeries();
    private final Map<Bucket, InBucket> buckets = new HashMap<>();
    /** Those of the last post's hour, in the calendar of its plan. The next post is often in the same one. */
    private final List<InBucket> last = new ArrayList<>();

    private String lastPlan = "";
    private int size;

    public PartialSums(Plans plans, Schedule schedule) {
        this.plans = plans;
        this.schedule = schedule;
    }

    /** Adds a change to its hour, day and week, less those that had sealed when it arrived. */
    public void add(Change change, Windows windows) throws Exception {
        Contribution post = change.contribution();
        Plans.Ready plan = plans.get(post.plan());
        List<SeriesKey> shared = SharedCells.of(post, plan.topics().get(0));
        moveTo(post, plan);
        AuthorPosts window = windowOf(change, windows);
        if (!post.undrawn()) {
            add(change, plan, shared, window);
            return;
        }
        List<String> scored = post.scoredTopics(plan);
        add(change.of(post.leftOutBeside(scored)), plan, shared, window);
        if (!scored.isEmpty()) {
            add(change.of(post.scoredIn(scored)), plan, List.of(), window);
        }
    }

    /** Null if the change has no author, or reaches no bucket. */
    private @Nullable AuthorPosts windowOf(Change change, Windows windows) throws Exception {
        String author = change.windowAuthor();
        for (InBucket sums : last) {
            if (author != null && reaches(change, sums)) {
                return windows.of(author, last.get(last.size() - 1).bucket());
            }
        }
        return null;
    }

    private boolean reaches(Change change, InBucket sums) {
        return change.arrival() < schedule.sealTime(sums.bucket());
    }

    private void add(Change change, Plans.Ready plan, List<SeriesKey> shared, @Nullable AuthorPosts window) {
        Contribution post = change.contribution();
        PostSeries.Slices slices = series.slicesOf(post, plan, change.arrival() == PostEvent.ARCHIVED);
        List<KnownSeries> ofHours = PostSeries.seriesIn(slices.ofHours(), post.topics(), plan);
        List<KnownSeries> ofDays = PostSeries.seriesIn(slices.ofDays(), post.topics(), plan);
        for (InBucket sums : last) {
            Grain grain = sums.bucket().grain();
            if (reaches(change, sums)) {
                for (KnownSeries one : grain == Grain.HOUR ? ofHours : ofDays) {
                    add(
                            change,
                            sums,
                            one,
                            window,
                            slices.healthProtected(),
                            plan.plan().custom());
                }
                if (grain == Grain.DAY) {
                    for (KnownSeries one : PostSeries.seriesIn(slices.unscored(), post.topics(), plan)) {
                        add(change, sums, one, null, slices.healthProtected(), List.of());
                    }
                    for (SeriesKey key : shared) {
                        add(change, sums, series.of(key), null, slices.healthProtected(), List.of());
                    }
                }
            }
        }
    }

    public int size() {
        return size + buckets.size();
    }

    /** Returns the sums, bucket by bucket, and starts again from nothing. */
    public List<List<BucketDelta>> drain() {
        var all = new ArrayList<List<BucketDelta>>(buckets.size());
        for (InBucket sums : buckets.values()) {
            var deltas = new ArrayList<BucketDelta>(sums.cells().size());
            sums.cells()
                    .forEach((one, cell) -> deltas.add(
                            new BucketDelta(sums.bucket(), one.key(), cell.tally, cell.custom, cell.missed)));
            all.add(deltas);
        }
        buckets.clear();
        last.clear();
        size = 0;
        series.forgetIfLarge();
        return all;
    }

    private void moveTo(Contribution post, Plans.Ready plan) {
        Bucket hour = last.isEmpty() || !post.plan().equals(lastPlan)
                ? null
                : last.get(0).bucket();
        if (hour == null || post.time() < hour.start() || post.time() >= hour.end()) {
            last.clear();
            lastPlan = post.plan();
            for (Grain grain : List.of(Grain.HOUR, Grain.DAY, Grain.WEEK)) {
                last.add(buckets.computeIfAbsent(
                        plan.calendar().bucketOf(grain, post.time()), bucket -> new InBucket(bucket, new HashMap<>())));
            }
        }
    }

    private void add(
            Change change,
            InBucket sums,
            KnownSeries one,
            @Nullable AuthorPosts window,
            boolean healthProtected,
            List<CustomTask> custom) {
        Contribution post = change.contribution();
        int weight = change.weight();
        Cell sum = cellOf(sums, one, post.measures() > 1 || !post.scores().isEmpty() ? Measures.COUNT : 1);
        long signed = window == null
                ? 0
                : post.measures() & ~Contribution.UNDRAWN & ~(healthProtected ? SUICIDE_MEASURES : 0);
        add(
                sum.tally,
                change,
                post.measures(),
                signed,
                window == null ? 0 : window.shift(one.idIn(sums.bucket()), signed, weight));
        addScores(sum.tally, change, PackedScores.BUILT_IN);
        for (int i = 0; i < custom.size(); i++) {
            CustomTask task = custom.get(i);
            Long measures = post.custom().get(task.version());
            if (measures != null && measures == Contribution.MISSED) {
                sum.missed = sum.missed.isEmpty() ? new HashMap<>() : sum.missed;
                sum.missed.merge(task.version(), post.repost() ? 0L : weight, Long::sum);
            } else if (measures != null) {
                sum.custom = sum.custom.isEmpty() ? new HashMap<>() : sum.custom;
                Tally tally = sum.custom.computeIfAbsent(task.version(), unused -> Tally.zero(task.measures()));
                addScores(tally, change, task.version());
                if (window == null || healthProtected) {
                    add(tally, change, measures, 0, 0);
                } else {
                    add(
                            tally,
                            change,
                            measures,
                            measures,
                            window.shift(one.idIn(sums.bucket(), task.version()), measures, weight));
                }
            }
        }
    }

    private Cell cellOf(InBucket sums, KnownSeries one, int measures) {
        Cell cell = sums.cells().get(one);
        if (cell == null) {
            cell = new Cell(measures);
            sums.cells().put(one, cell);
            size++;
        } else if (cell.tally.counts().length < measures) {
            cell.tally = cell.tally.withAllMeasures();
        }
        return cell;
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
