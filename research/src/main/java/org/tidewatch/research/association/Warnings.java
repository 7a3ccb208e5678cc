package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.ARMA;
import static org.tidewatch.research.ResearchSettings.COUNTS;
import static org.tidewatch.research.ResearchSettings.FROM;
import static org.tidewatch.research.ResearchSettings.LOG;
import static org.tidewatch.research.ResearchSettings.SEASON;
import static org.tidewatch.research.ResearchSettings.TO;
import static org.tidewatch.research.ResearchSettings.WEEKLY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;
import org.tidewatch.core.report.ShareRules;
import org.tidewatch.core.table.DatedSeries;

/** What the data and the residuals say against the model. */
final class Warnings {
    private static final double SELDOM = 0.01;
    private static final double FAR_OUT = 4.5;
    private static final int HANDFUL = 5;
    private static final int SHORT = 50;
    private static final int DATES_SHOWN = 3;

    private final Alignment aligned;
    private final double[] surprises;
    private final List<String> found = new ArrayList<>();

    private Warnings(Alignment aligned, double[] surprises) {
        this.aligned = aligned;
        this.surprises = surprises;
    }

    static List<String> of(Alignment aligned, AssociationRequest question, Design design, double[] surprises) {
        var warnings = new Warnings(aligned, surprises);
        warnings.checkPattern(design.steps);
        warnings.checkOutliers();
        warnings.checkSpread();
        for (int signal = 0; signal < aligned.signals().size(); signal++) {
            warnings.checkSignal(signal);
            warnings.checkBase(signal);
        }
        if (!question.counts()) {
            warnings.checkCounts();
        }
        if (design.rows() < SHORT) {
            warnings.found.add(
                    "With only %d values, the residuals can show little that is wrong.".formatted(design.rows()));
        }
        if (question.arma() != null) {
            warnings.found.add(
                    ARMA
                            + " takes its fitted errors as known. On short or drifting series, and around an event, its intervals are too narrow.");
        }
        return warnings.found;
    }

    /** The portmanteau test of Box and Pierce, over the pairs that the gaps leave. */
    private void checkPattern(int[] steps) {
        int lags = Math.min(aligned.timeline().isDaily() ? 21 : 13, surprises.length / 4);
        List<Autocorrelation> all = IntStream.rangeClosed(1, lags)
                .mapToObj(lag -> Autocorrelation.of(surprises, steps, lag))
                .filter(correlation -> correlation.pairs() > 0)
                .toList();
        double sum = all.stream().mapToDouble(Autocorrelation::chiSquared).sum();
        double p = Gamma.regularizedGammaQ(Math.max(1, all.size() - 2) / 2.0, sum / 2);
        if (p < SELDOM) {
            found.add(
                    ("The residuals are still autocorrelated (p %s), so the intervals may be too narrow. Try %sa higher "
                                    + SEASON + ", or " + ARMA + ".")
                            .formatted(
                                    NumberText.probability(p),
                                    aligned.timeline().isDaily() ? WEEKLY + ", " : ""));
        }
    }

    private void checkOutliers() {
        List<String> dates = IntStream.range(0, surprises.length)
                .filter(row -> Math.abs(surprises[row]) > FAR_OUT)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -Math.abs(surprises[row])))
                .map(row -> aligned.rows().get(row).date().toString())
                .toList();
        if (!dates.isEmpty()) {
            found.add("The outcome is far from the model on %s%s. See whether the result holds without such dates."
                    .formatted(
                            String.join(", ", dates.subList(0, Math.min(DATES_SHOWN, dates.size()))),
                            dates.size() > DATES_SHOWN ? " and " + (dates.size() - DATES_SHOWN) + " more" : ""));
        }
    }

    private void checkSpread() {
        int third = surprises.length / 3;
        double[] squares = IntStream.range(0, 3)
                .mapToDouble(part -> StatUtils.sumSq(surprises, part * third, third))
                .toArray();
        double ratio = Math.sqrt(StatUtils.max(squares) / StatUtils.min(squares));
        // The logarithm of the ratio of two spreads has a variance of about one over their size.
        if (Math.log(ratio) > Math.max(Math.log(1.5), 3 / Math.sqrt(third))) {
            found.add(
                    ("The residuals are %s times as wide in one third of the series as in another, which the intervals do not allow for. Try "
                                    + LOG + ", or " + FROM + " and " + TO + ".")
                            .formatted(NumberText.shown(ratio)));
        }
    }

    private void checkSignal(int number) {
        double[] scores = StatUtils.normalize(aligned.column(row -> row.signal(number)));
        for (int row = 0; row < scores.length; row++) {
            double share = scores[row] * scores[row] / (scores.length - 1);
            if (share > 0.25 && Math.abs(scores[row]) > 4) {
                found.add("The signal%s for %s holds %d%% of its variance, so the result rests much on that one %s."
                        .formatted(
                                aligned.signals().size() == 1
                                        ? ""
                                        : " " + aligned.signals().get(number).name(),
                                aligned.rows().get(row).date(),
                                Math.round(100 * share),
                                aligned.timeline().periodName()));
            }
        }
    }

    /** Noise in a signal pulls its effect towards zero. */
    private void checkBase(int number) {
        DatedSeries signal = aligned.signals().get(number);
        if (!signal.percent() || signal.isPercentWithNoTotal()) {
            return;
        }
        String period = aligned.timeline().periodName();
        double[] totals =
                aligned.column(row -> 100 * row.signals().get(number).get(0).base());
        long thin = Arrays.stream(totals)
                .filter(total -> ShareRules.isTooFew(Math.round(total)))
                .count();
        if (thin > 0) {
            found.add("In %d of %d %ss the share of %s is of fewer than %d posts, so it is mostly noise there."
                    .formatted(thin, totals.length, period, signal.name(), ShareRules.LEAST_BASE));
        }
        double usual = StatUtils.percentile(
                aligned.column(row -> row.signals().get(number).get(0).amount()), 50);
        if (usual < HANDFUL) {
            found.add(
                    ("The share of %s rests on a handful of posts: %s of %s in the median %s. Chance moves it much, which hides"
                                    + " part of any real link.")
                            .formatted(
                                    signal.name(),
                                    NumberText.shown(usual),
                                    NumberText.shown(StatUtils.percentile(totals, 50)),
                                    period));
        }
    }

    private void checkCounts() {
        double[] amounts = aligned.column(row -> row.outcome().amount());
        if (StatUtils.mean(amounts) < HANDFUL
                && Arrays.stream(amounts).allMatch(amount -> amount >= 0 && amount == Math.rint(amount))) {
            found.add("The outcome's counts are small, and the model takes them as continuous. Use " + COUNTS + ".");
        }
    }
}
