package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.tidewatch.core.count.AuthorWindow;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.PartialSums;
import org.tidewatch.core.time.Bucket;

/** Windows posts per author and bucket, to count distinct authors, and adds up what leaves for each series. */
final class AuthorWindowOperator extends TimedOperator<Change, BucketChange> {
    private static final long serialVersionUID = 1L;
    private static final int BATCH = 20_000;
    /** Freeing all of a day's windows at one instant would stall the job, so each author waits a little. */
    private static final long FREEING_SPREAD = Duration.ofHours(1).toMillis();

    private record Slot(String author, Bucket bucket) {}

    private final JobSpec spec;
    private transient MapState<Bucket, AuthorWindow> windows;
    private transient Map<Slot, AuthorWindow> touched;
    private transient PartialSums sums;

    AuthorWindowOperator(JobSpec spec) {
        this.spec = spec;
    }

    static String keyOf(Change change) {
        return Objects.requireNonNullElse(change.windowAuthor(), "");
    }

    @Override
    public void open() throws Exception {
        super.open();
        windows = getPartitionedState(new MapStateDescriptor<>("windows", Bucket.class, AuthorWindow.class));
        touched = new HashMap<>();
        sums = new PartialSums(spec.plans(), spec.schedule());
    }

    @Override
    protected boolean gather(Change change) throws Exception {
        sums.add(change, (author, bucket) -> windowOf(new Slot(author, bucket)));
        return touched.size() + sums.size() >= BATCH;
    }

    @Override
    protected void flush(long clock) throws Exception {
        for (var window : touched.entrySet()) {
            setCurrentKey(window.getKey().author());
            windows.put(window.getKey().bucket(), window.getValue());
        }
        touched.clear();
        sums.drain().forEach(posts -> emit(BucketChange.of(posts)));
    }

    @Override
    protected void wake(long time) throws Exception {
        long next = Long.MAX_VALUE;
        for (var buckets = windows.keys().iterator(); buckets.hasNext(); ) {
            long due = freeingTime(buckets.next());
            if (due <= time) {
                buckets.remove();
            } else {
                next = Math.min(next, due);
            }
        }
        // This timer exists already, unless the user has lengthened the schedule since it was set.
        if (next != Long.MAX_VALUE) {
            wakeAt(next);
        }
    }

    private long freeingTime(Bucket bucket) {
        return spec.schedule().sealTime(bucket) + Math.floorMod(getCurrentKey().hashCode(), FREEING_SPREAD);
    }

    private AuthorWindow windowOf(Slot slot) throws Exception {
        AuthorWindow window = touched.get(slot);
        if (window == null) {
            window = windows.get(slot.bucket());
            if (window == null) {
                window = AuthorWindow.empty();
                if (!spec.bounded()) {
                    wakeAt(freeingTime(slot.bucket()));
                }
            }
            touched.put(slot, window);
        }
        return window;
    }
}
