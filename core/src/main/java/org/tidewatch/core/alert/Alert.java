package org.tidewatch.core.alert;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.ThemeAlerts;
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

    /** The part of its series' posts that its figures are counted in. A volume is counted in full, and so is a theme's estimate. */
    public double sampleRateIn(SeriesVersion version) {
        return signal.equals(Measures.POSTS) || ThemeAlerts.themeIn(signal).isPresent() ? 1 : version.scoredShare();
    }

    /** What the figures count. */
    public enum Unit {
        AUTHORS,
        POSTS
    }
}
