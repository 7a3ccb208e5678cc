package org.tidewatch.core.collect;

/**
 * Something is wrong with the data rather than with the world.
 *
 * @param source empty where the whole installation is concerned
 */
public record CollectionAlarm(Kind kind, String source, String cause) {
    /** Tells it from every other that is open. */
    public String name() {
        return (kind + " " + source).strip();
    }

    /** As in "Not collecting (bluesky)". */
    public String inWords() {
        return kind.label + (source.isEmpty() ? "" : " (" + source + ")");
    }

    public enum Kind {
        /** A source is silent, unreachable or refusing. */
        SOURCE("Not collecting"),
        /** Many of a source's inputs cannot be read. */
        REJECTS("Inputs cannot be read"),
        /** Scoring has fallen behind. */
        LAG("Counting is behind"),
        /** Collection is paused for lack of space. */
        DISK("The disk is nearly full"),
        /** The settings file was changed and could not be taken up. */
        SETTINGS("The settings were not taken up"),
        /** The system's clock is behind the time that collection has reached, has leapt far ahead of it, or makes nearly all posts late. */
        CLOCK("The system’s clock is wrong"),
        /** The recording has stopped, while counting goes on. */
        RECORDING("The recording has stopped"),
        /** Messages are not reaching a recipient. */
        DELIVERY("Alerts are not being delivered"),
        /** Posts are counted without a signal of the user's own. */
        SIGNAL("A signal of your own has missed posts"),
        /** Bluesky's profiles cannot be looked up, so texts are not kept. */
        PROFILES("Texts are not kept, as profiles cannot be looked up"),
        /** A source sends posts as fast as its plan allows, so some may be missing. */
        CAPPED("A source is at its limit of posts a second");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Whether posts may be missing from the counts, or from a signal. */
        public boolean affectsCounts() {
            return this != SETTINGS && this != RECORDING && this != DELIVERY && this != PROFILES;
        }
    }
}
