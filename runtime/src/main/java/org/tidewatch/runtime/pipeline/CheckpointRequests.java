package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.tidewatch.core.count.OperatorMetric;

/**
 * Says when a replay asks for a checkpoint. Rows leave the job only with one, so once the job has run out of posts, a
 * replay would otherwise spend its time waiting for the next.
 */
final class CheckpointRequests {
    /** For a tick or a post that the last one came too early for. */
    private static final long AGAIN_NANOS = Duration.ofSeconds(1).toNanos();

    private final long posts;
    private final LongSupplier nanos;
    private double taken = -1;
    private long askedFor = Long.MIN_VALUE;
    private long askedAt;

    /** {@code posts} are those that the job has to take, or 0 where it resumes with an unknown rest. */
    CheckpointRequests(long posts, LongSupplier nanos) {
        this.posts = posts;
        this.nanos = nanos;
        this.askedAt = nanos.getAsLong();
    }

    /** Given the job's metrics, the time of the last tick, and the time that the store has reached. */
    boolean isDue(List<OperatorMetric.Reading> metrics, long tick, long stored) {
        double before = taken;
        taken = metrics.stream()
                .filter(reading -> reading.operator().equals("ledger") && reading.metric() == OperatorMetric.RECORDS_IN)
                .mapToDouble(OperatorMetric.Reading::value)
                .findFirst()
                .orElse(-1);
        boolean idle = posts > 0 ? taken >= posts : taken >= 0 && taken == before;
        if (!idle || stored >= tick || (tick == askedFor && nanos.getAsLong() - askedAt < AGAIN_NANOS)) {
            return false;
        }
        askedFor = tick;
        askedAt = nanos.getAsLong();
        return true;
    }
}
