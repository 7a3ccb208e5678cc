package org.tidewatch.research.users.settings;

import java.util.Locale;

/** One way of making one vector of a user's views. */
public enum Fusion {
    CONCAT,
    CCA;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
