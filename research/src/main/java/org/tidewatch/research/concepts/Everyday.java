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

    public static Everyday on(Scale scale, float[][] posts) {
        double[] scores = scale.ofAll(posts);
        return new Everyday(StatUtils.mean(scores), Math.sqrt(StatUtils.variance(scores)));
    }

    /** The score that lies so many standard deviations above the mean. */
    public double plus(double deviations) {
        return mean + deviations * deviation;
    }
}
