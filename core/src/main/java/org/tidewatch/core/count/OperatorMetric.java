package org.tidewatch.core.count;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What is measured of the job's operators. Flink keeps the first three of every operator by itself. */
public enum OperatorMetric {
    RECORDS_IN("numRecordsIn"),
    RECORDS_OUT("numRecordsOut"),
    CLOCK("currentOutputWatermark"),
    BATCHES("batches"),
    BATCH_MILLIS("batchMillis"),
    PENDING_SCORES("pendingScores");

    /** One operator's value: the sum over its subtasks or, for the clock, the least. */
    public record Reading(String operator, OperatorMetric metric, double value) {
        /** Flink's REST API and its reporters spell a name such as "Source: posts" differently. */
        public Reading {
            operator = operator.toLowerCase(Locale.ROOT).replaceAll("[^a-z]+", "_");
        }
    }

    private final String flinkName;

    OperatorMetric(String flinkName) {
        this.flinkName = flinkName;
    }

    public static Optional<OperatorMetric> named(String flinkName) {
        return Arrays.stream(values())
                .filter(metric -> metric.flinkName.equals(flinkName))
                .findFirst();
    }

    public String flinkName() {
        return flinkName;
    }

    public Reading reading(String operator, double sum, double least) {
        return new Reading(operator, this, this == CLOCK ? least : sum);
    }
}
