package org.tidewatch.research.association;

/** The correlation of the pairs of values that lie a number of periods apart. */
record Autocorrelation(double value, int pairs) {
    /** The values have a mean square of one. */
    static Autocorrelation of(double[] values, int[] steps, int lag) {
        double sum = 0;
        int pairs = 0;
        for (int later = 1; later < values.length; later++) {
            int earlier = later;
            int apart = 0;
            while (earlier > 0 && apart < lag) {
                apart += steps[earlier--];
            }
            if (apart == lag) {
                sum += values[earlier] * values[later];
                pairs++;
            }
        }
        return new Autocorrelation(pairs == 0 ? 0 : sum / pairs, pairs);
    }

    /** With one degree of freedom, if there is no correlation. */
    double chiSquared() {
        return pairs * value * value;
    }
}
