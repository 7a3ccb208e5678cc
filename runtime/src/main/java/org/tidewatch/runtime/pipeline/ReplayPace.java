package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/**
 * Holds a replay's clock to a multiple of real time. Posts are all counted first, whatever their order; the pace only
 * decides when each bucket seals, and so appears.
 */
final class ReplayPace {
    private record Start(long clock, long nanos) {}

    private final double speed;
    private final long first;
    private final long last;
    private final LongSupplier nanos;
    private final Consumer<Duration> onStart;
    private @Nullable Start start;

    /** {@code onStart} learns how long the rest will take. */
    ReplayPace(
            double speed,
            ReplayDays days,
            Calendar calendar,
            Schedule schedule,
            LongSupplier nanos,
            Consumer<Duration> onStart) {
        Bucket firstDay = calendar.bucketOf(Grain.DAY, calendar.startOf(days.first()));
        long sealDelay = schedule.sealTime(firstDay) - firstDay.end();
        this.speed = speed;
        this.first = firstDay.start() + sealDelay;
        this.last = calendar.startOf(days.last().plusDays(1)) + sealDelay;
        this.nanos = nanos;
        this.onStart = onStart;
    }

    /** How far the clock may go now. It starts when the store has reached it, which is behind the last post. */
    long limit(long stored) {
        if (stored < first) {
            return first;
        }
        if (start == null) {
            start = new Start(stored, nanos.getAsLong());
            onStart.accept(Duration.ofMillis((long) (Math.max(0, last - stored) / speed)));
        }
        double reached = start.clock() + (nanos.getAsLong() - start.nanos()) / 1e6 * speed;
        return reached >= (double) last ? Progress.END : (long) reached;
    }
}
