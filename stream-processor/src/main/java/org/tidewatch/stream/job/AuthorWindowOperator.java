package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.AuthorPosts;
import org.tidewatch.core.count.AuthorWindow;
import org.tidewatch.core.count.BucketDelta;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.PartialSums;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.count.ReturningAuthors;
import org.tidewatch.core.time.Bucket;

/** Windows posts per author and week, to count distinct authors, and adds up what leaves for each series. */
final class AuthorWindowOperator extends TimedOperator<Change, BucketChange> {
    static final OutputTag<byte[]> RETURNING = new OutputTag<>("returning", TypeInformation.of(byte[].class));

    private static final long serialVersionUID = 1L;
    /** In series of a bucket, summed over the windows. */
    private static final int WINDOWS_HELD = 100_000;

    /** A larger window stays to the end of the batch, or it might be read and written for each of its posts. */
    private static final int LARGE_WINDOW = 10_000;

    private static final int SUMS_HELD = 20_000;
    /** A sum with no scores takes a fifth of the memory. The longer one is held, the more posts it stands for. */
    private static final int UNSCORED_SUMS_HELD = 100_000;

    private static final int SUMS_IN_A_RECORD = 200;
    /** One day's keys must fit in a Kafka record. */
    private static final int AUTHOR_DAYS_HELD = 10_000;

    /** Freeing all of a week's windows at one instant would stall the job, so each author waits a little. */
    private static final long FREEING_SPREAD = Duration.ofHours(1).toMillis();

    private record Slot(String author, Bucket week) {}

    private final JobSpec spec;
    private transient MapState<Bucket, byte[]> windows;
    private transient MapState<Bucket, AuthorWindow> savedByFirstRelease;
    private transient boolean restored;
    private transient Map<Slot, AuthorPosts> touched;
    private transient int held;
    private transient @Nullable AuthorPosts changing;
    private transient Plans plans;
    private transient PartialSums sums;
    private transient ReturningAuthors returning;

    AuthorWindowOperator(JobSpec spec) {
        this.spec = spec;
    }

    static String keyOf(Change change) {
        return Objects.requireNonNullElse(change.windowAuthor(), "");
    }

    @Override
    public void initializeState(StateInitializationContext context) {
        restored = context.isRestored();
    }

    @Override
    public void open() throws Exception {
        super.open();
        windows = getPartitionedState(new MapStateDescriptor<>("posts", Bucket.class, byte[].class));
        savedByFirstRelease =
                getPartitionedState(new MapStateDescriptor<>("windows", Bucket.class, AuthorWindow.class));
        touched = new HashMap<>();
        plans = spec.plans();
        sums = new PartialSums(plans, spec.schedule());
        returning = new ReturningAuthors(plans);
    }

    @Override
    protected boolean gather(Change change) throws Exception {
        sums.add(change, (author, week) -> {
            AuthorPosts window = windowOf(new Slot(author, week));
            if (spec.checksCoordination()) {
                returning.note(change, window);
            }
            return window;
        });
        if (changing != null) {
            held += weightOf(changing);
            changing = null;
        }
        if (returning.size() >= AUTHOR_DAYS_HELD) {
            sendReturning();
        }
        if (held >= WINDOWS_HELD) {
            saveWindows(LARGE_WINDOW);
        }
        return sums.size() >= (spec.scoring() == null ? UNSCORED_SUMS_HELD : SUMS_HELD);
    }

    @Override
    protected void flush(long clock) throws Exception {
        sendReturning();
        saveWindows(Integer.MAX_VALUE);
        for (List<BucketDelta> deltas : sums.drain()) {
            for (int from = 0; from < deltas.size(); from += SUMS_IN_A_RECORD) {
                emit(BucketChange.of(deltas.subList(from, Math.min(deltas.size(), from + SUMS_IN_A_RECORD))));
            }
        }
    }

    private void sendReturning() throws Exception {
        returning.drain(this::peek).forEach(record -> emit(RETURNING, Records.write(record)));
    }

    /** Opens no window where there is none. */
    private AuthorPosts peek(String author, Bucket week) throws Exception {
        AuthorPosts window = touched.get(new Slot(author, week));
        if (window != null) {
            return window;
        }
        setCurrentKey(author);
        byte[] saved = windows.get(week);
        return saved == null ? new AuthorPosts() : AuthorPosts.of(saved);
    }

    private void saveWindows(int smallerThan) throws Exception {
        for (var all = touched.entrySet().iterator(); all.hasNext(); ) {
            var window = all.next();
            if (window.getValue().size() < smallerThan) {
                setCurrentKey(window.getKey().author());
                windows.put(window.getKey().week(), window.getValue().toBytes());
                all.remove();
            }
        }
        held = 0;
    }

    private static int weightOf(AuthorPosts window) {
        return window.size() < LARGE_WINDOW ? window.size() : 0;
    }

    @Override
    protected void wake(long time) throws Exception {
        long next = Math.min(free(windows, time), restored ? free(savedByFirstRelease, time) : Long.MAX_VALUE);
        // This timer exists already, unless the user has lengthened the schedule since it was set.
        if (next != Long.MAX_VALUE) {
            wakeAt(next);
        }
    }

    /** Returns when the next of those that are left is due. */
    private long free(MapState<Bucket, ?> state, long time) throws Exception {
        long next = Long.MAX_VALUE;
        for (var buckets = state.keys().iterator(); buckets.hasNext(); ) {
            long due = freeingTime(buckets.next());
            if (due <= time) {
                buckets.remove();
            } else {
                next = Math.min(next, due);
            }
        }
        return next;
    }

    private long freeingTime(Bucket bucket) {
        return spec.schedule().sealTime(bucket) + Math.floorMod(getCurrentKey().hashCode(), FREEING_SPREAD);
    }

    private AuthorPosts windowOf(Slot slot) throws Exception {
        AuthorPosts window = touched.get(slot);
        if (window == null) {
            window = stored(slot.week());
            touched.put(slot, window);
        } else {
            held -= weightOf(window);
        }
        changing = window;
        return window;
    }

    private AuthorPosts stored(Bucket week) throws Exception {
        byte[] saved = windows.get(week);
        if (saved != null) {
            return AuthorPosts.of(saved);
        }
        var window = new AuthorPosts();
        if (restored) {
            // They stay until their own timers free them.
            for (var earlier : savedByFirstRelease.entries()) {
                Bucket bucket = earlier.getKey();
                if (bucket.start() >= week.start() && bucket.start() < week.end()) {
                    earlier.getValue().copyTo(window, bucket, plans);
                }
            }
        }
        if (!spec.bounded()) {
            wakeAt(freeingTime(week));
        }
        return window;
    }
}
