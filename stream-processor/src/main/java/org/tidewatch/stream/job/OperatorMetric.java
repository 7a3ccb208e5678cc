package org.tidewatch.stream.job;

import java.util.Arrays;
import java.util.Optional;

/** What is measured of the job's operators. Flink keeps the first three of every operator by itself. */
public enum OperatorMetric {
    RECORDS_IN("numRecordsIn"),
    RECORDS_OUT("numRecordsOut"),
    CLOCK("currentOutputWatermark"),
    BATCHES("batches"),
    BATCH_MILLIS("batchMillis"),
    WAITING_POSTS("waitingPosts");

    private final String flinkName;

    OperatorMetric(String flinkName) {
        this.flinkName = flinkName;
    }

    public static Optional<OperatorMetric> named(String flinkName) {
        return Arrays.stream(values())
                .filter(metric -> metric.flinkName.equals(flinkName))
                .findFirst();
    }

    String flinkName() {
        return flinkName;
    }

    /** An operator's value from those of two subtasks. Its clock is that of the slowest. */
    public double combine(double one, double other) {
        return this == CLOCK ? Math.min(one, other) : one + other;
    }
}
