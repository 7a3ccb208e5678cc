package org.tidewatch.core.detect;

import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;

/** The last fortnight of a series, which tells a lasting change of level from an event. */
final class RecentDays {
    private static final int DAYS = 14;
    private static final int SHIFTED_DAYS = 11;
    private static final double SHIFTED_SCORE = 1.5;

    private final double[] levels = new double[DAYS];
    private final double[] scores = new double[DAYS];
    private int added;
    private int addedAtShift;

    /** Takes a day's share with its weekday effect removed, and its score against the usual level. */
    void add(double level, double score) {
        levels[added % DAYS] = level;
        scores[added % DAYS] = score;
        added++;
    }

    double lowestOfWeek() {
        double lowest = Double.POSITIVE_INFINITY;
        for (int age = 1; age <= 7; age++) {
            lowest = Math.min(lowest, levels[Math.floorMod(added - age, DAYS)]);
        }
        return lowest;
    }

    /** The fortnight's median, if nearly all its days lie well to one side of the usual level. Gives each shift once. */
    OptionalDouble takeShiftedLevel() {
        int above = 0;
        int below = 0;
        for (double score : scores) {
            above += score > SHIFTED_SCORE ? 1 : 0;
            below += score < -SHIFTED_SCORE ? 1 : 0;
        }
        if (added - addedAtShift < DAYS || Math.max(above, below) < SHIFTED_DAYS) {
            return OptionalDouble.empty();
        }
        addedAtShift = added;
        return OptionalDouble.of(StatUtils.percentile(levels, 50));
    }
}
