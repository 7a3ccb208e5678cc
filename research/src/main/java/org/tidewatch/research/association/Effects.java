package org.tidewatch.research.association;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.research.association.Fit.Estimate;

/** Turns coefficients into effects in the outcome's units. */
final class Effects {
    static final String ALL_LAGS = "all lags";
    static final String EXCESS = "cumulative excess";

    private final Alignment aligned;
    private final AssociationRequest question;
    private final Terms terms;
    private final List<String> names;
    private final Design design;
    private final Fit fit;

    Effects(Alignment aligned, AssociationRequest question, Terms terms, Design design, Fit fit) {
        this.aligned = aligned;
        this.question = question;
        this.terms = terms;
        this.names = design.terms;
        this.design = design;
        this.fit = fit;
    }

    /** Those that the question asks about. */
    List<Effect> all() {
        var tested = new ArrayList<Effect>();
        IntStream.range(0, aligned.signals().size()).mapToObj(this::ofSignal).forEach(tested::addAll);
        if (question.event() == null) {
            return Effect.adjusted(tested);
        }
        tested.add(ofSum(Terms.LEVEL, List.of(Terms.LEVEL), 1, unit()));
        if (names.contains(Terms.SLOPE)) {
            tested.add(ofSum(
                    Terms.SLOPE,
                    List.of(Terms.SLOPE),
                    1,
                    unit() + ", each " + aligned.timeline().periodName()));
            tested.add(excess());
            return Effect.adjusted(tested);
        }
        // With no slope, the excess is the level's test over again, and must not count as another.
        var effects = new ArrayList<>(Effect.adjusted(tested));
        Effect level = effects.get(effects.size() - 1);
        effects.add(excess().withP(level.p(), level.adjustedP()));
        return effects;
    }

    /** Of the holidays and the covariates, which are only allowed for and so have no adjusted p. */
    List<Effect> allowedFor() {
        var effects = new ArrayList<Effect>();
        if (names.contains(Terms.HOLIDAY)) {
            String unit = unit() + (aligned.timeline().isDaily() ? "" : " per holiday");
            effects.add(ofSum(
                    Terms.HOLIDAY,
                    List.of(Terms.HOLIDAY),
                    1 / aligned.timeline().daysInPeriod(),
                    unit));
        }
        for (DatedSeries covariate : aligned.covariates()) {
            effects.add(ofSum(
                    covariate.name(), List.of(covariate.name()), 1, unit() + " per 1 " + covariate.differenceUnit()));
        }
        return effects.stream()
                .map(effect -> effect.withP(effect.p(), Double.NaN))
                .toList();
    }

    /** Each lag's effect with the others held still, and that of a rise that lasts through them all. */
    private List<Effect> ofSignal(int number) {
        DatedSeries signal = aligned.signals().get(number);
        double per = per(number);
        String unit = "%s per %s %s".formatted(unit(), NumberText.shown(per), signal.differenceUnit());
        List<String> lags = question.lags().stream()
                .map(lag -> terms.ofSignal(number, Terms.lag(lag)))
                .toList();
        var effects = new ArrayList<Effect>();
        lags.forEach(lag -> effects.add(ofSum(lag, List.of(lag), per, unit)));
        if (lags.size() > 1) {
            effects.add(ofSum(terms.ofSignal(number, ALL_LAGS), lags, per, unit));
        }
        return effects;
    }

    /** The rise of the signal for which effects are given. */
    double per(int number) {
        double spread = Math.sqrt(StatUtils.variance(aligned.column(row -> row.signal(number))));
        return requireNonNullElse(
                question.per(),
                BigDecimal.valueOf(spread).round(new MathContext(2)).doubleValue());
    }

    /** The row's outcome less the event's effect, with that effect this many standard errors smaller. */
    double withoutEvent(int row, double errors) {
        DMatrixRMaj weights = eventWeights(row);
        double effect = fit.valueOf(weights) - (errors == 0 ? 0 : errors * fit.standardErrorOf(weights));
        double seen = aligned.rows().get(row).outcome().value();
        return question.relative() ? seen * Math.exp(-effect) : seen - effect;
    }

    boolean isTouched(int row) {
        return terms.valueOf(Terms.LEVEL, row) > 0;
    }

    /** What was seen less what would have been, over the periods that the event touches and that have a value. */
    private Effect excess() {
        var weights = new DMatrixRMaj(names.size(), 1);
        double seen = 0;
        double expected = 0;
        int[] touched = IntStream.range(0, aligned.rows().size())
                .filter(this::isTouched)
                .toArray();
        for (int row : touched) {
            Ratio outcome = aligned.rows().get(row).outcome();
            double amount = withoutEvent(row, 0) * outcome.base();
            seen += outcome.amount();
            expected += amount;
            CommonOps_DDRM.addEquals(weights, question.relative() ? amount : outcome.base(), eventWeights(row));
        }
        String unit = "%s, summed over %d %s%s"
                .formatted(
                        aligned.outcome().amountName(),
                        touched.length,
                        aligned.timeline().periodName(),
                        touched.length == 1 ? "" : "s");
        double widening = widening(Terms.LEVEL, weights(name -> name.equals(Terms.LEVEL) ? 1 : 0));
        if (!question.relative()) {
            return effect(EXCESS, fit.estimate(weights, 0, widening), value -> value, unit);
        }
        // The logarithm of seen over expected is close to linear in the coefficients.
        CommonOps_DDRM.divide(weights, expected);
        double total = seen;
        Estimate logRatio = fit.estimate(weights, Math.log(seen / expected) - fit.valueOf(weights), widening);
        return effect(EXCESS, logRatio, value -> -total * Math.expm1(-value), unit);
    }

    private DMatrixRMaj eventWeights(int row) {
        return weights(name -> name.equals(Terms.LEVEL) || name.equals(Terms.SLOPE) ? terms.valueOf(name, row) : 0);
    }

    private Effect ofSum(String term, List<String> summed, double per, String unit) {
        DMatrixRMaj weights = weights(name -> summed.contains(name) ? 1 : 0);
        Estimate sum = fit.estimate(weights, 0, widening(term, weights));
        return effect(term, sum, value -> question.relative() ? 100 * Math.expm1(per * value) : per * value, unit);
    }

    private double widening(String term, DMatrixRMaj weights) {
        if (question.arma() != null) {
            return 1;
        }
        if (!term.equals(Terms.LEVEL) && !term.equals(Terms.SLOPE)) {
            return SandwichCorrection.of(design, fit.likeliest, weights);
        }
        return names.contains(Terms.SLOPE) ? 1 : SandwichCorrection.ofShortEvent(design, fit.likeliest, weights);
    }

    private DMatrixRMaj weights(ToDoubleFunction<String> ofTerm) {
        return new DMatrixRMaj(names.stream().mapToDouble(ofTerm).toArray());
    }

    private String unit() {
        return question.relative()
                ? "% change in " + aligned.outcome().name()
                : aligned.outcome().differenceUnit();
    }

    private static Effect effect(String term, Estimate estimate, DoubleUnaryOperator readable, String unit) {
        double p = estimate.p();
        return new Effect(
                term,
                readable.applyAsDouble(estimate.value),
                readable.applyAsDouble(estimate.limit(-1)),
                readable.applyAsDouble(estimate.limit(1)),
                unit,
                p,
                p,
                estimate.value,
                estimate.standardError);
    }
}
