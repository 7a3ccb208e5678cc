package org.tidewatch.research.users.algebra;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixSparseCSC;
import org.tidewatch.research.Cancellation;

/** Non-negative matrix factorisation for the least squared error, by coordinate descent (Cichocki and Phan 2009). */
public final class Nmf {
    private static final int MAX_ROUNDS = 200;
    private static final int PASSES_OF_PLACING = 20;
    /** A round that adds less than this share to what the factors explain is the last. */
    private static final double TOLERANCE = 1e-4;
    /** Coordinates below this are what rounding leaves of a zero. */
    private static final float NEGLIGIBLE = 1e-9f;

    private Nmf() {}

    /** Each column's amounts of the factors that the first {@code fitted} columns give. Each factor has length 1. */
    public static float[][] coordinates(DMatrixSparseCSC matrix, int fitted, int dimensions, long seed) {
        int rank = Math.min(dimensions, Math.min(fitted, matrix.numRows));
        var random = new SplittableRandom(seed);
        float[][] amounts = randomRows(fitted, rank, random);
        float[][] factors = randomRows(matrix.numRows, rank, random);
        double explained = 0;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Cancellation.check();
            improve(factors, SparseColumns.scatter(matrix, amounts), Vectors.gram(amounts, amounts.length));
            double before = explained;
            explained = improve(
                    amounts, SparseColumns.gather(matrix, fitted, factors), Vectors.gram(factors, factors.length));
            if (explained - before <= TOLERANCE * explained) {
                break;
            }
        }
        float[][] gram = Vectors.gram(factors, factors.length);
        float[][] products = SparseColumns.gather(matrix, matrix.numCols, factors);
        var all = new float[matrix.numCols][rank];
        System.arraycopy(amounts, 0, all, 0, fitted);
        for (int pass = 0; pass < PASSES_OF_PLACING; pass++) {
            improve(all, products, gram);
        }
        for (float[] row : all) {
            for (int factor = 0; factor < rank; factor++) {
                row[factor] *= (float) Math.sqrt(gram[factor][factor]);
            }
        }
        return all;
    }

    /**
     * One pass over each row's coordinates. Returns how much of the matrix's squared sum the factors then explain.
     *
     * @param products of the matrix with the other side's factors
     * @param gram of those factors with each other
     */
    private static double improve(float[][] rows, float[][] products, float[][] gram) {
        double explained = 0;
        var slack = new float[gram.length];
        for (int row = 0; row < rows.length; row++) {
            System.arraycopy(products[row], 0, slack, 0, slack.length);
            descend(rows[row], slack, gram);
            Vectors.add(slack, 1, products[row]);
            explained += Vectors.dot(rows[row], slack);
        }
        return explained;
    }

    /** Most coordinates are 0 and stay so, and those cost nothing. */
    private static void descend(float[] row, float[] slack, float[][] gram) {
        for (int factor = 0; factor < row.length; factor++) {
            if (row[factor] != 0) {
                Vectors.add(slack, -row[factor], gram[factor]);
            }
        }
        for (int factor = 0; factor < row.length; factor++) {
            if (gram[factor][factor] > 0 && (row[factor] != 0 || slack[factor] > 0)) {
                float best = row[factor] + slack[factor] / gram[factor][factor];
                float next = best < NEGLIGIBLE ? 0 : best;
                Vectors.add(slack, row[factor] - next, gram[factor]);
                row[factor] = next;
            }
        }
    }

    /** Their product's columns are shorter than the matrix's, so that the first round leaves every factor alive. */
    private static float[][] randomRows(int count, int rank, SplittableRandom random) {
        var rows = new float[count][];
        Arrays.setAll(
                rows,
                row -> Vectors.floats(
                        random.doubles(rank, 0, 1 / Math.sqrt((double) count * rank))
                                .toArray(),
                        0,
                        rank));
        return rows;
    }
}
