package org.tidewatch.research.categories;

import java.util.stream.DoubleStream;

/**
 * The weights of a sample's posts.
 *
 * @param worth how many equally weighted posts would give a share as precisely
 */
record Weights(double sum, double worth) {
    static Weights of(DoubleStream weights) {
        double[] each = weights.toArray();
        double sum = DoubleStream.of(each).sum();
        return new Weights(
                sum,
                sum * sum / DoubleStream.of(each).map(weight -> weight * weight).sum());
    }
}
