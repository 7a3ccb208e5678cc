package org.tidewatch.core.detect;

/**
 * A series' usual level, weekday pattern and noise, as ratios of sums in which older days fade. Days of an event or an
 * outage weigh little, so that one event does not hide the next. They never weigh nothing, or estimates that were too
 * narrow could not recover.
 */
final class Estimates {
    static final double PRIOR_DISPERSION = 0.04;
    /** Keeps the level of an all-zero history above zero. */
    static final double PRIOR_COUNT = 0.5;

    private static final double LEVEL_FADE = fade(18);
    /** A weekday comes round once in seven days. */
    private static final double WEEKDAY_FADE = fade(120 / 7.0);

    private static final double NOISE_FADE = fade(120);
    private static final double PRIOR_NOISE_DAYS = 6;
    private static final double LEAST_DISPERSION = 0.002;
    /** As many imagined ordinary posts on each weekday, which hold the factors of a sparse series near one. */
    private static final double WEEKDAY_PRIOR = 10;

    private static final double OUTAGE_SCORE = -3;
    private static final double LEAST_LEVEL_WEIGHT = 0.15;
    private static final double LEAST_NOISE_WEIGHT = 0.25;
    private static final double CLIPPED_DEVIATIONS = 3;
    private static final double DAYS_BEHIND_NEW_LEVEL = 3;

    /** By then a level that was carried over rests on about as much as any other. */
    private static final int DAYS_TO_SETTLE = 28;

    /** Posts that a version gains or loses have weekdays of their own. This much of the doubt, up to a limit, is in those. */
    private static final double DOUBT_IN_WEEKDAYS = 0.25;

    private static final double MOST_WEEKDAY_DOUBT = 0.015;

    private final EventChance event = new EventChance();
    private final double[] weekdayCounts = new double[7];
    private final double[] weekdayAtLevel = new double[7];
    private double counts;
    private double exposures;
    private double excessVariance;
    private double squaredMeans;
    private double noiseDays;
    private int unsettledDays;
    private double weekdayDoubt;

    /** The count for each unit of exposure on an average weekday. */
    double level(double exposure) {
        return Math.max(counts, PRIOR_COUNT * Math.min(1, exposures / exposure)) / exposures;
    }

    /** The seven factors average one. */
    double weekdayFactor(int weekday) {
        double observed = PRIOR_COUNT;
        double expected = PRIOR_COUNT;
        for (int i = 0; i < 7; i++) {
            observed += weekdayCounts[i];
            expected += weekdayAtLevel[i];
        }
        double scale = observed / expected;
        double sum = 0;
        for (int i = 0; i < 7; i++) {
            sum += ratio(i, scale);
        }
        return 7 * ratio(weekday, scale) / sum;
    }

    double dispersion() {
        double prior = PRIOR_NOISE_DAYS * squaredMeans / noiseDays;
        return Math.max(LEAST_DISPERSION, (excessVariance + prior * PRIOR_DISPERSION) / (squaredMeans + prior));
    }

    /** The relative variance of a day's mean while the estimates settle after {@link #loosen}, and otherwise zero. */
    double doubt() {
        return unsettledDays == 0
                ? 0
                : 1 / Math.max(counts, PRIOR_COUNT) + weekdayDoubt * unsettledDays / DAYS_TO_SETTLE;
    }

    /**
     * Adds to the level's relative variance, which is one over the counts behind it. The level stays, and the next days
     * move it the more.
     */
    void loosen(double doubt) {
        double kept = 1 / (1 + doubt * Math.max(counts, PRIOR_COUNT));
        counts *= kept;
        exposures *= kept;
        weekdayDoubt = Math.max(
                weekdayDoubt * unsettledDays / DAYS_TO_SETTLE, Math.min(MOST_WEEKDAY_DOUBT, DOUBT_IN_WEEKDAYS * doubt));
        unsettledDays = DAYS_TO_SETTLE;
    }

    /** Learns from a day, given what was expected of it, and returns its score against that. */
    double learn(DailyCount day, double level, double factor, double dispersion) {
        double mean = level * factor * day.exposure();
        double doubt = doubt();
        var usual = new Forecast(mean, dispersion + doubt);
        double score = usual.score((double) day.count());
        double ordinary = (1 - event.after(score)) * (score < OUTAGE_SCORE ? Math.pow(OUTAGE_SCORE / score, 4) : 1);
        double reach = CLIPPED_DEVIATIONS * usual.deviation();
        double error = Math.max(-reach, Math.min(reach, day.count() - mean));
        // Overdispersion makes a large count say less than as many Poisson counts would.
        double precision = 1 / (1 + dispersion * mean);

        double weight = Math.max(ordinary, LEAST_LEVEL_WEIGHT) * precision;
        counts = counts * LEVEL_FADE + weight * (mean + error);
        exposures = exposures * LEVEL_FADE + weight * factor * day.exposure();
        unsettledDays = Math.max(0, unsettledDays - 1);

        // While the level is in doubt, a day says less of its weekday and of the noise.
        double sureness = (1 + dispersion * mean) / (1 + usual.dispersion() * mean);
        weight *= sureness;
        precision *= sureness;

        int weekday = day.weekday();
        weekdayCounts[weekday] = weekdayCounts[weekday] * WEEKDAY_FADE + weight * (mean + error);
        weekdayAtLevel[weekday] = weekdayAtLevel[weekday] * WEEKDAY_FADE + weight * level * day.exposure();

        double noiseDay = Math.max(ordinary, LEAST_NOISE_WEIGHT);
        double noiseWeight = noiseDay * precision * precision;
        excessVariance = excessVariance * NOISE_FADE + noiseWeight * (error * error - mean - doubt * mean * mean);
        squaredMeans = squaredMeans * NOISE_FADE + noiseWeight * mean * mean;
        noiseDays = noiseDays * NOISE_FADE + noiseDay;
        return score;
    }

    /** Forgets the level, and keeps the weekday pattern and the noise. */
    void moveTo(double level, double exposure) {
        exposures = DAYS_BEHIND_NEW_LEVEL * exposure / (1 + dispersion() * level * exposure);
        counts = exposures * level;
    }

    private double ratio(int weekday, double scale) {
        return (weekdayCounts[weekday] + WEEKDAY_PRIOR) / (weekdayAtLevel[weekday] * scale + WEEKDAY_PRIOR);
    }

    private static double fade(double halfLife) {
        return Math.pow(0.5, 1 / halfLife);
    }
}
