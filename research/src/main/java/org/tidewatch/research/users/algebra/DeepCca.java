package org.tidewatch.research.users.algebra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tidewatch.research.Cancellation;

/**
 * Deep CCA (Andrew et al. 2013), in its form for any number of views (Benton et al. 2017). Each view has a neural network.
 * In turn, the networks learn to give a shared vector, and that becomes the whitened sum of what they give. The
 * networks are kept as they were when they agreed best on users whom they did not learn from.
 */
public final class DeepCca {
    private static final int HIDDEN = 64;
    private static final int MAX_OUTPUTS = 16;
    private static final int MAX_FITTED = 10_000;
    private static final int MAX_EPOCHS = 60;
    private static final int PATIENCE = 10;
    private static final int ONE_HELD_OUT_IN = 5;
    private static final float RATE = 0.1f;

    private final List<float[][]> views;
    private final double[] weights;
    private final int outputs;
    private final int fitted;
    private final int taught;

    private DeepCca(List<float[][]> views, double[] weights, int users, int dimensions) {
        this.views = views;
        this.weights = weights;
        outputs = Math.min(dimensions, MAX_OUTPUTS);
        fitted = Math.min(users, MAX_FITTED);
        taught = fitted - fitted / ONE_HELD_OUT_IN;
    }

    /** As {@link Cca#weighted}, of what the networks make of the views. The users must be in a random order. */
    public static float[][] variates(List<float[][]> views, double[] weights, int users, int dimensions, long seed) {
        var fusion = new DeepCca(views, weights, users, dimensions);
        List<float[][]> mapped = fusion.apply(fusion.train(new SplittableRandom(seed)), views.get(0).length).stream()
                .map(rows -> Vectors.standardised(rows, users))
                .toList();
        return Cca.weighted(mapped, weights, users, fusion.outputs);
    }

    private List<Perceptron> train(SplittableRandom random) {
        List<Perceptron> networks = views.stream()
                .map(view -> Perceptron.random(random, view[0].length, HIDDEN, HIDDEN, outputs))
                .toList();
        var order = new ArrayList<>(IntStream.range(0, taught).boxed().toList());
        List<Perceptron> best = networks;
        double bestAgreement = Double.NEGATIVE_INFINITY;
        for (int epoch = 0, bestEpoch = 0; epoch < MAX_EPOCHS && epoch - bestEpoch <= PATIENCE; epoch++) {
            Cancellation.check();
            List<float[][]> given = apply(networks, fitted);
            double agreement = heldOutAgreement(given);
            if (agreement > bestAgreement) {
                bestAgreement = agreement;
                bestEpoch = epoch;
                best = networks.stream().map(Perceptron::copy).toList();
            }
            float[][] shared = sharedOf(given);
            Collections.shuffle(order, new Random(random.nextLong()));
            IntStream.range(0, views.size()).parallel().forEach(view -> {
                for (int user : order) {
                    if (!Vectors.isMissing(views.get(view)[user])) {
                        networks.get(view).learn(views.get(view)[user], shared[user], RATE);
                    }
                }
            });
        }
        return best;
    }

    /** A row that is missing from a view stays so. */
    private List<float[][]> apply(List<Perceptron> networks, int rows) {
        return IntStream.range(0, views.size())
                .parallel()
                .mapToObj(view -> Arrays.stream(views.get(view), 0, rows)
                        .map(row -> Vectors.isMissing(row)
                                ? new float[outputs]
                                : networks.get(view).apply(row))
                        .toArray(float[][]::new))
                .toList();
    }

    /** The uncorrelated columns of variance 1 that lie nearest to the weighted sum of the networks' outputs. */
    private float[][] sharedOf(List<float[][]> given) {
        var sums = new float[taught][outputs];
        for (int view = 0; view < given.size(); view++) {
            for (int user = 0; user < taught; user++) {
                Vectors.add(sums[user], (float) weights[view], given.get(view)[user]);
            }
        }
        float[][] centred = Vectors.standardised(sums, taught);
        Eigen axes = Eigen.of(Vectors.covariance(centred, taught), outputs);
        DMatrixRMaj scaled = axes.vectors().copy();
        CommonOps_DDRM.divideCols(
                scaled, axes.values().stream().mapToDouble(Math::sqrt).toArray());
        return axes.values().isEmpty()
                ? centred
                : Vectors.times(centred, CommonOps_DDRM.multTransB(scaled, axes.vectors(), null));
    }

    /** The sum, over each pair of views, of the cosine between their centred outputs. */
    private double heldOutAgreement(List<float[][]> given) {
        List<float[][]> heldOut = given.stream()
                .map(rows -> Vectors.standardised(Arrays.copyOfRange(rows, taught, fitted), fitted - taught))
                .toList();
        double sum = 0;
        for (int one = 0; one < heldOut.size(); one++) {
            for (int other = 0; other < one; other++) {
                for (int user = 0; user < fitted - taught; user++) {
                    sum += Vectors.dot(heldOut.get(one)[user], heldOut.get(other)[user]);
                }
            }
        }
        return sum;
    }
}
