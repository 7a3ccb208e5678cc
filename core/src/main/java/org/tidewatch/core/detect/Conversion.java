package org.tidewatch.core.detect;

import java.time.Duration;
import org.tidewatch.core.series.Overlap;
import org.tidewatch.core.time.Span;

/**
 * Turns a signal of an earlier version of a series into that of the present one.
 *
 * @param count how many the present version counts for each that the earlier one did
 * @param total the same for the denominator; 1 where there is none
 * @param doubt the variance of the logarithm of {@link #share}
 * @param unseen the share of the earlier version's denominator to add to its count, before that is scaled
 */
public record Conversion(double count, double total, double doubt, double unseen) {
    /** For the present version's own buckets. */
    public static final Conversion NONE = new Conversion(1, 1, 0, 0);

    /** Keeps the ratio and its variance finite where a version counted nothing. */
    private static final double PRIOR_COUNT = 0.5;

    /** No factor turns fewer than these into many more. */
    private static final long FEWEST_TO_SCALE = 5;

    /** How far, as a standard deviation, two series that share no post drift apart from the ratio of a few days. */
    private static final double DRIFT = 0.25;

    /** A shorter comparison says less of other days. */
    private static final double FULL_COMPARISON = (double) Duration.ofDays(2).toMillis();

    /**
     * From the posts that both versions counted.
     *
     * @param surge how many times its usual level the earlier version's signal stood at in that time
     */
    static Conversion of(Overlap signal, Overlap denominator, Span compared, double surge) {
        double total = (denominator.after() + PRIOR_COUNT) / (denominator.before() + PRIOR_COUNT);
        double sampling = varianceOf(signal, PRIOR_COUNT) + varianceOf(denominator, 0);
        double drift = DRIFT * Math.max(signal.changedShare(), denominator.changedShare());
        double brevity = Math.max(1, FULL_COMPARISON / (double) compared.length());
        double gained = signal.after() - signal.before() * total;
        if (signal.before() < FEWEST_TO_SCALE && gained >= FEWEST_TO_SCALE && denominator.after() > 0) {
            // So it is when a new model sees what the earlier one missed, or reads a language that it left out.
            return new Conversion(total, total, 1 / gained + drift * drift * brevity, gained / denominator.after());
        }
        double count = (signal.after() + PRIOR_COUNT * total) / (signal.before() + PRIOR_COUNT);
        // The truth lies between what was seen and that many times more, so the middle is taken.
        double hidden = Math.log(understatement(signal, Math.max(1, surge))) / 2;
        return new Conversion(count * Math.exp(hidden), total, sampling + drift * drift * brevity + hidden * hidden, 0);
    }

    /** How many times the earlier version's share the present one has. */
    double share() {
        return count / total;
    }

    /** This one, and then the next. */
    Conversion then(Conversion next) {
        return new Conversion(
                count * next.count, total * next.total, doubt + next.doubt, unseen + next.unseen / share());
    }

    /** Of the logarithm of a ratio of paired counts. Those that both versions counted add nothing to it. */
    private static double varianceOf(Overlap overlap, double unseenChanges) {
        return (overlap.changed() + unseenChanges)
                / ((overlap.before() + PRIOR_COUNT) * (overlap.after() + PRIOR_COUNT));
    }

    /**
     * How many times higher the ratio of ordinary days is, if the present version missed the surge as far as it can have.
     * So it is when a query is edited to shut out a flood of spam.
     */
    private static double understatement(Overlap signal, double surge) {
        double kept = Math.min((double) signal.before(), signal.both() * surge);
        double gained = (signal.after() - signal.both()) * surge;
        return (kept + gained + PRIOR_COUNT) / (signal.after() + PRIOR_COUNT);
    }
}
