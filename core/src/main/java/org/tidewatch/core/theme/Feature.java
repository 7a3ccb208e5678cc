package org.tidewatch.core.theme;

/**
 * A term or a group of like meaning that has ten authors in a period.
 *
 * @param posts sorted
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Feature(int key, Kind kind, int[] posts, int voices, Usual usual) {
    private static final double MOSTLY_NEW = 0.2;

    enum Kind {
        TERM,
        KNOWN_GROUP,
        /** Found in this period, so no earlier theme has its key. */
        NEW_GROUP
    }

    boolean isTerm() {
        return kind == Kind.TERM;
    }

    /** Otherwise it brings many posts that have nothing to do with its rise. */
    boolean isMostlyNew() {
        return usualPart() <= MOSTLY_NEW;
    }

    double strength() {
        return usual.strengthOf(voices);
    }

    /** The part of its voices that it would have had anyway. */
    double usualPart() {
        return Math.min(1, usual.voices() / voices);
    }
}
