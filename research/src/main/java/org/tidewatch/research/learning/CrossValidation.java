package org.tidewatch.research.learning;

import java.util.List;
import java.util.stream.IntStream;

/** Chooses a logistic regression's penalty by the log loss on held-out examples. The folds run in parallel. */
public final class CrossValidation {
    /** Penalties are tried from this many times the features' spread, downward, until the loss stops falling. */
    private static final double STRONGEST = 10;

    private static final double RATIO = Math.sqrt(10);
    private static final int MAX_PENALTIES = 11;
    /** A weaker penalty must lower the loss by this share: it takes longer to fit, and is less safe. */
    private static final double WORTHWHILE = 1e-3;

    private CrossValidation() {}

    /**
     * The best penalty.
     *
     * @param heldOut each example's probabilities under it, from a model that did not see the example. Figures taken
     *     from them are a little too good, as they chose the penalty.
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Choice(double penalty, double[][] heldOut) {}

    /** A step before the regression that learns from the targets, and so must not see those that are held out. */
    public interface Preparation {
        /** The features of every example, given the targets of some, and folds of those. */
        Features featuresFor(int[] examples, Targets known, Folds inner);
    }

    /** Needs examples in two folds at least. */
    public static Choice choosePenalty(Features features, Targets targets, Folds folds) {
        List<Fold> parts = filled(folds)
                .mapToObj(fold -> new Fold(
                        new LogisticRegression(
                                features.select(folds.outside(fold)), targets.select(folds.outside(fold))),
                        folds.inside(fold),
                        features.select(folds.inside(fold))))
                .toList();
        double spread = features.spread();
        Choice best = attempt(parts, STRONGEST * (spread > 0 ? spread : 1), features.examples());
        for (int tried = 1; tried < MAX_PENALTIES; tried++) {
            Choice next = attempt(parts, best.penalty() / RATIO, features.examples());
            if (targets.logLoss(next.heldOut()) > (1 - WORTHWHILE) * targets.logLoss(best.heldOut())) {
                break;
            }
            best = next;
        }
        return best;
    }

    /** Each example's probabilities from a model whose weights and penalty were both chosen without it. */
    public static double[][] nested(Preparation preparation, Targets targets, Folds folds, long seed) {
        var heldOut = new double[targets.labels().length][];
        filled(folds).forEach(fold -> {
            Targets known = targets.select(folds.outside(fold));
            Folds inner = Folds.stratified(known.labels(), folds.count(), seed);
            Features features = preparation.featuresFor(folds.outside(fold), known, inner);
            Features seen = features.select(folds.outside(fold));
            Choice choice = choosePenalty(seen, known, inner);
            new Fold(new LogisticRegression(seen, known), folds.inside(fold), features.select(folds.inside(fold)))
                    .predict(choice.penalty(), heldOut);
        });
        return heldOut;
    }

    private static IntStream filled(Folds folds) {
        return IntStream.range(0, folds.count()).parallel().filter(fold -> folds.inside(fold).length > 0);
    }

    private static Choice attempt(List<Fold> parts, double penalty, int examples) {
        var heldOut = new double[examples][];
        parts.parallelStream().forEach(part -> part.predict(penalty, heldOut));
        return new Choice(penalty, heldOut);
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Fold(LogisticRegression regression, int[] examples, Features unseen) {
        void predict(double penalty, double[][] into) {
            double[][] rows = regression.fit(penalty).probabilities(unseen);
            for (int i = 0; i < rows.length; i++) {
                into[examples[i]] = rows[i];
            }
        }
    }
}
