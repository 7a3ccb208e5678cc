package org.tidewatch.core.theme;

/**
 * What a feature's past leads one to expect of a period.
 *
 * @param spread the variance beyond Poisson's, as a share of the squared mean
 * @param recurs whether it stood out on this weekday in each of the last two weeks
 */
record Usual(double voices, double spread, boolean recurs) {
    /** The root of the negative binomial's deviance, which is near normal even for small counts. 0 if there is no rise. */
    double strengthOf(double seen) {
        if (seen <= voices) {
            return 0;
        }
        double size = 1 / spread;
        return Math.sqrt(Math.max(
                0, 2 * (seen * Math.log(seen / voices) - (seen + size) * Math.log((seen + size) / (voices + size)))));
    }

    /** No feature is taken to be steadier than this. Rare ones come in bunches. */
    static double leastSpreadOf(double voices) {
        return 0.04 + 2 / (voices + 8);
    }
}
