package org.tidewatch.core.validation;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** A value with its 95% interval. */
public record Interval(double value, double low, double high) {
    private static final double Z = 1.959964;

    /**
     * A share of independent trials, by the arcsine method with half a success and half a failure added. Unlike
     * Wilson's interval it does not take one or two successes for proof of a high share.
     */
    public static Interval ofShare(double share, double trials) {
        double angle = Math.asin(Math.sqrt((share * trials + 0.5) / (trials + 1)));
        double half = Z / (2 * Math.sqrt(trials + 0.5));
        double low = Math.sin(Math.max(0, angle - half));
        double high = Math.sin(Math.min(Math.PI / 2, angle + half));
        return new Interval(share, Math.min(share, low * low), Math.max(share, high * high));
    }

    /**
     * A function of independent estimates. Each in turn is moved to its limits, and the effects add in squares, upward
     * and downward apart, which keeps the skew of small counts.
     */
    static Interval of(List<Interval> inputs, ToDoubleFunction<double[]> function) {
        double[] at = new double[inputs.size()];
        for (int i = 0; i < at.length; i++) {
            at[i] = inputs.get(i).value;
        }
        double value = function.applyAsDouble(at);
        double down = 0;
        double up = 0;
        for (int i = 0; i < at.length; i++) {
            Interval input = inputs.get(i);
            at[i] = input.low;
            double one = function.applyAsDouble(at) - value;
            at[i] = input.high;
            double other = function.applyAsDouble(at) - value;
            at[i] = input.value;
            down += Math.pow(Math.min(0, Math.min(one, other)), 2);
            up += Math.pow(Math.max(0, Math.max(one, other)), 2);
        }
        return new Interval(value, value - Math.sqrt(down), value + Math.sqrt(up));
    }

    Interval within(double least, double most) {
        return new Interval(clamp(value, least, most), clamp(low, least, most), clamp(high, least, most));
    }

    private static double clamp(double number, double least, double most) {
        return Math.max(least, Math.min(most, number));
    }
}
