package org.tidewatch.core.theme;

/**
 * A term or a group of like meaning that has ten authors in a period.
 *
 * @param posts sorted
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Feature(int key, boolean isTerm, int[] posts, int voices, Usual usual) {
    double strength() {
        return usual.strengthOf(voices);
    }

    /** The part of its voices that it would have had anyway. */
    double usualPart() {
        return Math.min(1, usual.voices() / voices);
    }
}
