package org.tidewatch.core.detect.classic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.tidewatch.core.detect.DailyCount;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Judgement;

/**
 * The methods of the CDC's Early Aberration Reporting System. They compare a count with the mean and standard
 * deviation of the days before it. They use no totals, and the baseline reaches back over gaps.
 *
 * @param baseline how many days, at least 2
 * @param leastDeviation replaces any smaller standard deviation
 * @param alpha one-sided; the threshold is the normal quantile of {@code 1 - alpha}
 */
public record Ears(Variant variant, int baseline, double leastDeviation, double alpha) implements DailyMethod {
    public static final int USUAL_BASELINE = 7;

    public enum Variant {
        /** The baseline ends yesterday. */
        C1,
        /** Two days lie between the baseline and today. */
        C2,
        /** Sums what C2's statistic has above 1, today and on the two days before. */
        C3
    }

    public static Ears asPublished(Variant variant) {
        return new Ears(variant, USUAL_BASELINE, 0, variant == Variant.C3 ? 0.025 : 0.001);
    }

    @Override
    public List<Optional<Judgement>> judge(List<DailyCount> days) {
        double threshold = new NormalDistribution().inverseCumulativeProbability(1 - alpha);
        double[] counts = days.stream().mapToDouble(DailyCount::count).toArray();
        double[] excess = new double[counts.length];
        int first = baseline + (variant == Variant.C1 ? 0 : 2);
        var judgements = new ArrayList<Optional<Judgement>>(counts.length);
        for (int t = 0; t < counts.length; t++) {
            if (t < first) {
                judgements.add(Optional.empty());
                continue;
            }
            double mean = StatUtils.mean(counts, t - first, baseline);
            double deviation =
                    Math.max(leastDeviation, Math.sqrt(StatUtils.variance(counts, mean, t - first, baseline)));
            double statistic = counts[t] == mean ? 0 : (counts[t] - mean) / deviation;
            excess[t] = Math.max(0, statistic - 1);
            if (variant != Variant.C3) {
                judgements.add(Optional.of(new Judgement(mean, deviation, mean + threshold * deviation, statistic)));
            } else if (t < first + 2) {
                judgements.add(Optional.empty());
            } else {
                double earlier = excess[t - 1] + excess[t - 2];
                double upper = earlier > threshold ? 0 : mean + (1 + threshold - earlier) * deviation;
                judgements.add(Optional.of(new Judgement(mean, deviation, upper, earlier + excess[t])));
            }
        }
        return judgements;
    }
}
