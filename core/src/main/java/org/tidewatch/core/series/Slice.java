package org.tidewatch.core.series;

import org.jspecify.annotations.Nullable;

/** The part of a data set that a series counts. Each roll-up is counted itself, as distinct authors do not add up. */
public record Slice(String source, String language, String split) {
    public static final String ANY = "*";
    public static final Slice ALL = new Slice(ANY, ANY, ANY);
    /** Starts the name of a split that is a cluster of users, whose posts get no suicide scores. */
    public static final String COHORT = "cohort:";

    /** The posts that have one value in the column that a replay is split by. */
    public static Slice ofSplit(String value) {
        return new Slice(ANY, ANY, value);
    }

    /** The posts of a replay that are in one language. */
    public static Slice ofLanguage(String language) {
        return new Slice(ANY, language, ANY);
    }

    public static boolean isCohort(@Nullable String split) {
        return split != null && split.startsWith(COHORT);
    }
}
