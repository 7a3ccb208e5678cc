package org.tidewatch.research.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.ops.DConvertMatrixStruct;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.research.users.algebra.Cca;
import org.tidewatch.research.users.algebra.TruncatedSvd;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.UserCorpus;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.Network;
import org.tidewatch.research.users.views.Walker;

/** Each method on a case whose answer is known. */
class MethodsTest {
    @Test
    void theCoordinatesOfLsaHaveTheLeadingSingularValuesAsLengths() {
        double[] values = new double[40];
        Arrays.setAll(values, i -> 10.0 / (i + 1));
        DMatrixRMaj matrix = RandomMatrices_DDRM.singular(80, 40, new Random(1), values);

        float[][] coordinates =
                TruncatedSvd.coordinates(DConvertMatrixStruct.convert(matrix, (DMatrixSparseCSC) null, 0), 40, 5, 1);

        for (int dimension = 0; dimension < 5; dimension++) {
            double squares = Arrays.stream(column(coordinates, dimension))
                    .map(x -> x * x)
                    .sum();
            assertThat(Math.sqrt(squares)).isCloseTo(values[dimension], within(1e-3));
        }
    }

    @Test
    void ccaFindsAFaintSharedFactorBesideLoudPrivateOnes() {
        var random = new Random(1);
        double[] shared = random.doubles(2_000, -1, 1).toArray();
        var joined = new float[shared.length][];
        Arrays.setAll(joined, row -> {
            double left = random.nextDouble(-5, 5);
            double right = random.nextDouble(-5, 5);
            return Vectors.floats(new double[] {left + shared[row], left, right, right - shared[row]}, 0, 4);
        });

        float[][] variates = Cca.variates(joined, joined.length, new int[] {2, 2}, 64);

        assertThat(variates[0]).hasSize(2);
        assertThat(Math.abs(new PearsonsCorrelation().correlation(column(variates, 0), shared)))
                .isGreaterThan(0.99);
    }

    /** In a ring where each knows two on either side, a step to the next leaves one way back, two near and one away. */
    @Test
    void node2vecWeighsAStepByItsDistanceFromTheLastNode() {
        var corpus = new UserCorpus(new UserSettings(
                List.of(View.NODE2VEC), List.of(), 1, 1, 2, 2, 1, 1, 1, 0, null, new Calendar(ZoneOffset.UTC), 1));
        for (long account = 0; account < 10; account++) {
            corpus.accept(new AuthoredPost(account, 0, "", List.of((account + 1) % 10, (account + 2) % 10)));
        }
        Population ring = corpus.population();
        var walk = new int[200_000];

        new Walker(new Network(ring), 2, 0.25, new SplittableRandom(1)).walk(0, walk);

        long[] accounts = Arrays.stream(walk)
                .mapToLong(node -> ring.users().get(node).account())
                .toArray();
        var landings = new double[10];
        for (int at = 2; at < walk.length; at++) {
            if (Math.floorMod(accounts[at - 1] - accounts[at - 2], 10) == 1) {
                landings[Math.floorMod(accounts[at] - accounts[at - 2], 10)]++;
            }
        }
        double unit = Arrays.stream(landings).sum() / 6.5;
        assertThat(Arrays.stream(landings).map(count -> count / unit).toArray())
                .containsExactly(new double[] {0.5, 0, 1, 4, 0, 0, 0, 0, 0, 1}, within(0.06));
    }

    private static double[] column(float[][] rows, int dimension) {
        return Arrays.stream(rows).mapToDouble(row -> row[dimension]).toArray();
    }
}
