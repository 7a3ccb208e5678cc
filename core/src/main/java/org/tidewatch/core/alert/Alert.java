package org.tidewatch.core.alert;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.tidewatch.core.time.Bucket;

/**
 * An hour or a day in which a signal stood well above its baseline. While an hour is open, the figures are those of
 * the part that has passed.
 *
 * @param low with {@code high}, the interval that holds 95% of quiet buckets
 * @param upper the highest value that would have raised no alert
 * @param score higher is more alarming; for the adaptive method, roughly standard deviations above {@code expected}
 * @param provisional whether its baseline is too young for the usual method, or is an archive that may not fit
 */
public record Alert(
        String signal,
        Bucket bucket,
        Unit unit,
        long observed,
        double expected,
        double low,
        double high,
        double upper,
        double score,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean provisional) {

    public Alert(
            String signal,
            Bucket bucket,
            Unit unit,
            long observed,
            double expected,
            double low,
            double high,
            double upper,
            double score) {
        this(signal, bucket, unit, observed, expected, low, high, upper, score, false);
    }

    /** What the figures count. */
    public enum Unit {
        AUTHORS,
        POSTS
    }
}
