package org.tidewatch.research.lime;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/** A weighted ridge regression of scores on which words were kept. It is factorised once, for all signals. */
final class Surrogate {
    private static final double RIDGE = 1;

    /** @param fit the weighted share of the scores' variance that the weights account for */
    record Line(double intercept, List<Double> weights, double fit) {}

    private final int words;
    private final double[] sampleWeights;
    /** A row for each sample, with a last column for the intercept, times the root of the sample's weight. */
    private final DMatrixRMaj design;

    private final LinearSolverDense<DMatrixRMaj> solver;

    /** @param samples the words that each lacks */
    Surrogate(int words, List<BitSet> samples, Map<BitSet, Double> weights) {
        this.words = words;
        sampleWeights = samples.stream()
                .map(weights::get)
                .mapToDouble(Double::doubleValue)
                .toArray();
        design = new DMatrixRMaj(samples.size(), words + 1);
        int row = 0;
        for (BitSet deleted : samples) {
            double root = Math.sqrt(sampleWeights[row]);
            for (int column = 0; column <= words; column++) {
                design.set(row, column, deleted.get(column) ? 0 : root);
            }
            row++;
        }
        var gram = new DMatrixRMaj(words + 1, words + 1);
        CommonOps_DDRM.multInner(design, gram);
        for (int word = 0; word < words; word++) {
            gram.add(word, word, RIDGE);
        }
        solver = LinearSolverFactory_DDRM.chol(words + 1);
        if (!solver.setA(gram)) {
            throw new IllegalStateException("A ridge's matrix is positive definite");
        }
    }

    /** @param scores one for each sample */
    Line fit(double[] scores) {
        var target = new DMatrixRMaj(scores.length, 1);
        double total = 0;
        double sum = 0;
        for (int i = 0; i < scores.length; i++) {
            target.set(i, scores[i] * Math.sqrt(sampleWeights[i]));
            total += sampleWeights[i];
            sum += sampleWeights[i] * scores[i];
        }
        var solution = new DMatrixRMaj(words + 1, 1);
        solver.solve(CommonOps_DDRM.multTransA(design, target, null), solution);
        DMatrixRMaj fitted = CommonOps_DDRM.mult(design, solution, null);
        double unexplained = 0;
        double variation = 0;
        for (int i = 0; i < scores.length; i++) {
            double error = target.get(i) - fitted.get(i);
            double deviation = scores[i] - sum / total;
            unexplained += error * error;
            variation += sampleWeights[i] * deviation * deviation;
        }
        // Scores that never move leave only rounding to explain.
        double fit = variation > 1e-20 ? 1 - unexplained / variation : 1;
        return new Line(
                solution.get(words),
                Arrays.stream(solution.data, 0, words).boxed().toList(),
                fit);
    }
}
