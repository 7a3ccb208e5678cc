package org.tidewatch.core.seed;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.SeedComparison;

/**
 * An archive from which a live source's series get their past. Its rows have versions of their own, so they never
 * replace, or add to, what the run collected.
 *
 * @param files names them for the user
 * @param days null until the files are counted
 * @param note why it is not used, or what had to be converted; may be empty
 */
public record Seed(
        String id,
        String source,
        String files,
        State state,
        @Nullable Days days,
        String note) {
    public enum State {
        /** The files are being counted and copied. */
        COUNTING,
        /** Its rows are on their way to the store, or there, and in use while they are compared with the live ones. */
        WAITING,
        USED,
        /** It is unlike the live stream, and its rows are deleted. */
        REFUSED,
        /** The files could not be counted, or hold too little. */
        FAILED
    }

    /** The first and the last whole day, as ISO 8601 writes them, and how many there are. */
    public record Days(String first, String last, int count) {}

    /** Whether its rows are, or will be, part of the live data set. */
    public boolean stands() {
        return state == State.WAITING || state == State.USED;
    }

    public Seed with(State next, String newNote) {
        return new Seed(id, source, files, next, days, newNote);
    }

    public String inWords() {
        String extent = days == null
                ? files
                : "%s seeded days from %s (%s to %s)".formatted(days.count(), files, days.first(), days.last());
        String sentence =
                switch (state) {
                    case COUNTING -> "The history of %s is not counted yet from %s.".formatted(source, files);
                    case WAITING ->
                        "The source %s has %s. They are being compared with its first %s whole live hours."
                                .formatted(source, extent, SeedComparison.LIVE_HOURS);
                    case USED -> "The baselines of %s start from %s.".formatted(source, extent);
                    case REFUSED, FAILED -> "The source %s is not seeded from %s.".formatted(source, files);
                };
        return (sentence + " " + note).strip();
    }
}
