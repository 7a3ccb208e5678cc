package org.tidewatch.core.alert;

/**
 * News of an episode, given once. More buckets and revised figures are no news.
 *
 * @param number counts the episode's changes from 1, so that with its id it names this one
 * @param episode as it stood just after the change
 */
public record EpisodeChange(Kind kind, int number, Episode episode) {
    public enum Kind {
        /** Always the first, and never repeated. {@link #CLOSED} follows at once if the event is already over. */
        OPENED,
        /** A signal alarmed that had not yet in this episode. */
        WIDENED,
        /** Other places explain it than before. */
        LOCATED,
        /** Only a place alarmed that had not yet in this episode, or a local episode got a general alert. */
        SPREAD,
        CLOSED,
        WITHDRAWN,
        /** A withdrawn episode has an alert again, or a revision has made a closed one go on. */
        REOPENED
    }

    /** That it has spread is news only to those who follow that place, and have not yet heard of the episode. */
    public boolean isNewsToAll() {
        return kind != Kind.SPREAD;
    }
}
