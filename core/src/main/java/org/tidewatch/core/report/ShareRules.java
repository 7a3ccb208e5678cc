package org.tidewatch.core.report;

/** When a share may be shown, and when unscored posts must be named beside it. The API hands these to the dashboard. */
public final class ShareRules {
    /** A share of fewer posts or authors is given as counts alone, and is neither drawn nor compared. */
    public static final int LEAST_BASE = 10;

    /** From this share of a series' posts on, the unscored ones are named beside its figures. */
    public static final double NOTABLE_UNSCORED = 0.1;

    private ShareRules() {}

    public static boolean isTooFew(long base) {
        return base < LEAST_BASE;
    }

    public static boolean isNotable(long unscored, long posts) {
        return unscored > 0 && unscored >= NOTABLE_UNSCORED * posts;
    }
}
