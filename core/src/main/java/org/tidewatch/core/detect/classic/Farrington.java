package org.tidewatch.core.detect.classic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.special.Gamma;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.CountSearch;
import org.tidewatch.core.detect.DailyCount;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Judgement;
import org.tidewatch.core.detect.classic.PoissonFit.Point;

/**
 * Farrington's method: a quasi-Poisson regression on the same season of earlier cycles, with totals as its offset. The
 * cycle of a daily series is the week, and that of a weekly series the year.
 *
 * @param cycles how many to look back, at least 3; null for 8 weeks or 5 years
 * @param alpha one-sided
 * @param pearsonScale whether the trend's test and the forecast's standard error use Pearson's scale. R's
 *     {@code surveillance} uses squared relative errors for both
 */
public record Farrington(Variant variant, @Nullable Integer cycles, double alpha, boolean pearsonScale)
        implements DailyMethod {
    public static final int USUAL_WEEKS = 8;

    private static final double OUTBREAK_RESIDUAL = 2.58;
    private static final double TREND_SIGNIFICANCE = 0.05;
    private static final int LEAST_CASES = 5;
    private static final int CASE_PERIODS = 4;

    public enum Variant {
        /** Farrington and others, 1996: a trend only if it is significant, and a bound on the 2/3-power scale. */
        ORIGINAL,
        /** Noufaily and others, 2012: all seasons, a trend whatever its significance, and a negative-binomial bound. */
        NOUFAILY
    }

    public static Farrington asPublished(Variant variant) {
        return new Farrington(variant, null, variant == Variant.ORIGINAL ? 0.05 : 0.01, false);
    }

    @Override
    public List<Optional<Judgement>> judge(List<DailyCount> days) {
        return judge(days, 0);
    }

    @Override
    public List<Optional<Judgement>> judge(List<DailyCount> days, int first) {
        int period = isWeekly(days) ? 7 : 1;
        Seasons seasons = period == 7 ? ofYear() : new Seasons(7, cycles == null ? USUAL_WEEKS : cycles, 0, 7, 2);
        int[] seasonByAge = seasons.levelsByAge();
        long wanted = Arrays.stream(seasonByAge)
                .filter(season -> season != Seasons.UNUSED)
                .count();
        double quantile = new NormalDistribution().inverseCumulativeProbability(1 - alpha);
        long[] periods = days.stream()
                .mapToLong(day -> Math.round((day.day() - days.get(0).day()) / (double) period))
                .toArray();
        var judgements = new ArrayList<Optional<Judgement>>(Collections.nCopies(first, Optional.empty()));
        for (int t = first; t < days.size(); t++) {
            var points = new ArrayList<Point>();
            long cases = 0;
            for (int past = t; past >= 0 && periods[t] - periods[past] < seasonByAge.length; past--) {
                int age = (int) (periods[t] - periods[past]);
                DailyCount day = days.get(past);
                cases += age < CASE_PERIODS ? day.count() : 0;
                if (seasonByAge[age] != Seasons.UNUSED) {
                    points.add(new Point(age, seasonByAge[age], (double) day.count(), day.exposure()));
                }
            }
            DailyCount today = days.get(t);
            boolean judged =
                    periods[t] >= seasonByAge.length - 1 && 2L * points.size() > wanted && cases >= LEAST_CASES;
            judgements.add(
                    judged
                            ? model(points, seasons.levels(), today).map(fit -> judge(fit, today, quantile))
                            : Optional.empty());
        }
        return judgements;
    }

    /** Looks only at the first rows, which are too early to be judged either way. */
    private static boolean isWeekly(List<DailyCount> days) {
        return days.stream().limit(8).mapToInt(DailyCount::weekday).distinct().count() == 1;
    }

    private Seasons ofYear() {
        int years = cycles == null ? 5 : cycles;
        return variant == Variant.ORIGINAL ? new Seasons(52, years, 3, 1, 3) : new Seasons(52, years, 3, 10, 26);
    }

    private Optional<PoissonFit> model(List<Point> points, int seasons, DailyCount today) {
        double highest = points.stream().mapToDouble(Point::count).max().orElseThrow();
        return reweighted(points, seasons, true)
                .filter(fit -> fit.mean(today.exposure()) <= highest)
                .filter(fit -> variant == Variant.NOUFAILY || hasSignificantTrend(fit))
                .or(() -> reweighted(points, seasons, false));
    }

    private static Optional<PoissonFit> reweighted(List<Point> points, int seasons, boolean sloped) {
        double[] equal = IntStream.range(0, points.size()).mapToDouble(i -> 1).toArray();
        return Optional.of(new PoissonFit(points, seasons, equal, sloped))
                .filter(PoissonFit::isUsable)
                .map(first -> new PoissonFit(points, seasons, first.weightsAgainstOutbreaks(OUTBREAK_RESIDUAL), sloped))
                .filter(PoissonFit::isUsable);
    }

    private boolean hasSignificantTrend(PoissonFit fit) {
        // Without a random generator, which would cost more to seed than the fit takes.
        var student = new TDistribution(null, fit.freedom());
        return 2 * student.cumulativeProbability(-fit.slopeStatistic(scaleOf(fit))) < TREND_SIGNIFICANCE;
    }

    private double scaleOf(PoissonFit fit) {
        return pearsonScale ? Math.max(1, fit.pearsonScale()) : fit.relativeScale();
    }

    private Judgement judge(PoissonFit fit, DailyCount today, double quantile) {
        double mean = fit.mean(today.exposure());
        double dispersion = Math.max(1, fit.pearsonScale());
        double upper;
        if (variant == Variant.ORIGINAL) {
            double spread = dispersion + mean * scaleOf(fit) * fit.logMeanVariance();
            double error = Math.sqrt(4.0 / 9 * Math.cbrt(mean) * spread);
            upper = Math.pow(Math.pow(mean, 2.0 / 3) + quantile * error, 1.5);
        } else {
            double guess = mean + quantile * Math.sqrt(dispersion * mean);
            upper = (double) CountSearch.lowest(count -> chanceUpTo(count, mean, dispersion) >= 1 - alpha, guess);
        }
        // The exceedance score is 1 at the bound. A whole-number bound may lie below a mean that is nearly zero.
        double score = upper > mean ? (today.count() - mean) / (upper - mean) : 1 + today.count() - upper;
        return new Judgement(mean, Math.sqrt(dispersion * mean), upper, score);
    }

    /** Negative binomial with variance {@code dispersion * mean}, or Poisson. */
    private static double chanceUpTo(long count, double mean, double dispersion) {
        return dispersion > 1
                ? Beta.regularizedBeta(1 / dispersion, mean / (dispersion - 1), count + 1.0)
                : Gamma.regularizedGammaQ(count + 1.0, mean);
    }
}
