package org.tidewatch.core.alert;

import java.util.Locale;

/** How much attention an episode calls for, in rising order. {@link SeverityRule} decides. */
public enum Severity {
    LOW("Low"),
    MEDIUM("Medium"),
    HIGH("High");

    private final String label;

    Severity(String label) {
        this.label = label;
    }

    /** Its name in files, options and the API. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    public boolean isAbove(Severity other) {
        return compareTo(other) > 0;
    }
}
