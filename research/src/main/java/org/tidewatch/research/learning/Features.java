package org.tidewatch.research.learning;

import org.ejml.data.DMatrixSparseCSC;

/** What a model learns from: the same numbers for each example. */
public abstract sealed class Features permits DenseFeatures, SparseFeatures {
    /** A row for each example, and at least one. */
    public static Features dense(float[][] rows) {
        return new DenseFeatures(rows);
    }

    /** A column for each example, as {@link BagOfWords#weigh} gives. */
    public static Features sparse(DMatrixSparseCSC columns) {
        return new SparseFeatures(columns);
    }

    public abstract int examples();

    public abstract int dimensions();

    /** These examples only, in this order. */
    public abstract Features select(int[] examples);

    /** What the two products take off every example first, which makes a fit converge sooner. */
    abstract float[] centre();

    /** The mean squared distance from the centre, which gives penalties their scale. */
    abstract double spread();

    /** Each example's dot product with each vector, by vector. */
    abstract float[][] project(float[][] vectors);

    /** For each list of factors, the sum of the examples times their factors. */
    abstract float[][] combine(float[][] factors);
}
