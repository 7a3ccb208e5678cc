package org.tidewatch.research.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
import org.tidewatch.research.users.algebra.DeepCca;
import org.tidewatch.research.users.algebra.Nmf;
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

    /** The first two views share one factor, and the last two another. */
    @Test
    void weightedCcaFollowsTheViewsThatWeighMost() {
        var random = new Random(1);
        double[] one = random.doubles(500, -1, 1).toArray();
        double[] other = random.doubles(500, -1, 1).toArray();
        List<float[][]> views = List.of(viewOf(one), viewOf(one, other), viewOf(other));

        assertThat(correlation(Cca.weighted(views, new double[] {5, 1, 1}, 500, 1), one))
                .isGreaterThan(0.99);
        assertThat(correlation(Cca.weighted(views, new double[] {1, 1, 5}, 500, 1), other))
                .isGreaterThan(0.99);
    }

    @Test
    void weightedCcaPlacesAUserByTheViewsThatTheyHave() {
        double[] factor = new Random(1).doubles(500, -1, 1).toArray();
        float[][] partial = viewOf(factor);
        Arrays.fill(partial, 0, 50, new float[1]);
        List<float[][]> views = List.of(viewOf(factor), partial);

        float[][] variates = Cca.weighted(views, new double[] {1, 1}, 500, 1);
        float[][] plain = Cca.variates(Vectors.sideBySide(views), 500, new int[] {1, 1}, 1);

        assertThat(correlation(variates, factor))
                .isGreaterThan(correlation(plain, factor))
                .isGreaterThan(0.99);
    }

    /** One view has the size of the factor, and the other the factor with a random sign. */
    @Test
    void deepCcaFindsATieThatNoLineShows() {
        var random = new Random(1);
        double[] size = random.doubles(600, 0, 1).toArray();
        double[] signed =
                Arrays.stream(size).map(x -> random.nextBoolean() ? x : -x).toArray();
        List<float[][]> views = List.of(
                viewOf(random.doubles(600).toArray(), size),
                viewOf(signed, random.doubles(600, -1, 1).toArray()));
        var weights = new double[] {1, 1};

        float[][] deep = DeepCca.variates(views, weights, 600, 4, 1);

        assertThat(correlation(deep, size)).isGreaterThan(0.9);
        assertThat(correlation(Cca.weighted(views, weights, 600, 4), size)).isLessThan(0.75);
    }

    @Test
    void nmfRecoversPlantedFactorsAndPlacesAFurtherColumn() {
        double[][] amounts = {{1, 0}, {0, 2}, {3, 1}, {2, 2}, {0.5, 4}};
        var matrix = new DMatrixSparseCSC(4, amounts.length);
        for (int column = 0; column < amounts.length; column++) {
            for (int row = 0; row < 4; row++) {
                matrix.set(row, column, amounts[column][row / 2] * (row % 2 == 0 ? 0.6 : 0.8));
            }
        }

        float[][] found = Nmf.coordinates(matrix, 4, 2, 1);

        int first = found[0][0] > found[0][1] ? 0 : 1;
        for (int column = 0; column < amounts.length; column++) {
            assertThat(new double[] {found[column][first], found[column][1 - first]})
                    .containsExactly(amounts[column], within(0.1));
        }
    }

    private static float[][] viewOf(double[]... columns) {
        var rows = new float[columns[0].length][];
        Arrays.setAll(
                rows,
                row -> Vectors.floats(
                        Arrays.stream(columns)
                                .mapToDouble(column -> column[row])
                                .toArray(),
                        0,
                        columns.length));
        return Vectors.standardised(rows, rows.length);
    }

    /** Of the first variate, whatever its sign. */
    private static double correlation(float[][] variates, double[] factor) {
        return Math.abs(new PearsonsCorrelation().correlation(column(variates, 0), factor));
    }

    /** In a ring where each knows two on either side, a step to the next leaves one way back, two near and one away. */
    @Test
    void node2vecWeighsAStepByItsDistanceFromTheLastNode() {
        var corpus = new UserCorpus(new UserSettings(
                List.of(View.NODE2VEC),
                List.of(),
                Map.of(),
                1,
                1,
                2,
                2,
                1,
                1,
                1,
                1,
                0,
                null,
                new Calendar(ZoneOffset.UTC),
                1));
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
