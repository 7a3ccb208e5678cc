package org.tidewatch.core.detect;

/**
 * One day of a series.
 *
 * @param day counted in whole days from any origin
 * @param total the denominator, above zero, or {@link #NO_TOTAL}
 * @param conversion for a day that an earlier version of the series counted
 */
public record DailyCount(long day, long count, long total, Conversion conversion) {
    public static final long NO_TOTAL = -1;

    public DailyCount(long day, long count, long total) {
        this(day, count, total, Conversion.NONE);
    }

    public boolean hasTotal() {
        return total != NO_TOTAL;
    }

    /**
     * With no denominator, the count itself is modelled. A conversion changes this rather than the count, whose size says
     * how much of it is chance.
     */
    public double exposure() {
        return (hasTotal() ? (double) total : 1) / conversion.share();
    }

    double share() {
        return count / exposure();
    }

    /** From 0 to 6. Which one is Monday depends on the origin. */
    public int weekday() {
        return Math.floorMod(day, 7);
    }
}
