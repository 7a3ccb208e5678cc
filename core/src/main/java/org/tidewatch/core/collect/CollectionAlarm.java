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

    public enum Kind {
        /** A source is silent, unreachable or refusing. */
        SOURCE,
        /** Many of a source's inputs cannot be read. */
        REJECTS,
        /** Scoring has fallen behind. */
        LAG,
        /** Collection is paused for lack of space. */
        DISK,
        /** The settings file was changed and could not be taken up. */
        SETTINGS,
        /** The system's clock is behind the time that collection has reached, has leapt far ahead of it, or makes nearly all posts late. */
        CLOCK,
        /** The recording has stopped, while counting goes on. */
        RECORDING,
        /** Messages are not reaching a recipient. */
        DELIVERY,
        /** Posts are counted without a signal of the user's own. */
        SIGNAL,
        /** Bluesky's profiles cannot be looked up, so texts are not kept. */
        PROFILES,
        /** A source sends posts as fast as its plan allows, so some may be missing. */
        CAPPED
    }
}
