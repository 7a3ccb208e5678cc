package org.tidewatch.research.concepts;

import org.apache.commons.math3.stat.StatUtils;

/**
 * How posts about nothing in particular score. Cosines mean different things for each encoder and concept, so
 * thresholds are set from these, which also keeps a threshold independent of the posts that it will count.
 */
public record Everyday(double mean, double deviation) {
    public static float[][] posts(Encoding encoding) {
        return encoding.embed(Resource.linesOf("everyday-posts.txt"));
    }

    static Everyday of(double[] scores) {
        return new Everyday(StatUtils.mean(scores), Math.sqrt(StatUtils.variance(scores)));
    }

    /** The score that lies so many standard deviations above the mean, to three places. */
    public float threshold(double deviations) {
        return Math.round(1000 * (mean + deviations * deviation)) / 1000f;
    }

    Everyday times(int sign) {
        return new Everyday(sign * mean, deviation);
    }
}
