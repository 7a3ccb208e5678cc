package org.tidewatch.scorer.steering;

/** The little arithmetic that is done outside the graphs. */
final class Vectors {
    private Vectors() {}

    static void add(float[] sum, float[] vector, double factor) {
        float single = (float) factor;
        for (int i = 0; i < sum.length; i++) {
            sum[i] += single * vector[i];
        }
    }

    static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }

    /** Turns logits into logarithms of probabilities, in place. */
    static double[] logSoftmax(double[] logits) {
        double highest = Double.NEGATIVE_INFINITY;
        for (double logit : logits) {
            highest = Math.max(highest, logit);
        }
        double sum = 0;
        for (double logit : logits) {
            sum += Math.exp(logit - highest);
        }
        double total = highest + Math.log(sum);
        for (int i = 0; i < logits.length; i++) {
            logits[i] -= total;
        }
        return logits;
    }
}
