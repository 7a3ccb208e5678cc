package org.tidewatch.research.users.settings;

import java.util.Locale;

/** One way of making one vector of a user's views. */
public enum Fusion {
    CONCAT,
    CCA,
    /** Weighted generalised CCA. */
    WGCCA,
    /** Deep CCA. */
    DCCA,
    /** The views side by side, each with the weight that suits the probed column. Cohorts never rest on it. */
    TUNED;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
