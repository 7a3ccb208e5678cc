package org.tidewatch.core.detect;

/**
 * One day of a series.
 *
 * @param day counted in whole days from any origin
 * @param total the denominator, above zero, or {@link #NO_TOTAL}
 */
public record DailyCount(long day, long count, long total) {
    public static final long NO_TOTAL = -1;

    public boolean hasTotal() {
        return total != NO_TOTAL;
    }

    /** With no denominator, the count itself is modelled. */
    public double exposure() {
        return hasTotal() ? (double) total : 1;
    }

    double share() {
        return count / exposure();
    }

    /** From 0 to 6. Which one is Monday depends on the origin. */
    public int weekday() {
        return Math.floorMod(day, 7);
    }
}
