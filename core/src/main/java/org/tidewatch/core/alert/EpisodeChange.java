package org.tidewatch.core.alert;

import java.util.List;

/**
 * News of an episode, given once. More buckets and revised figures are no news.
 *
 * @param number counts the episode's changes from 1, so that with its id it names this one
 * @param episode as it stood just after the change
 * @param merged the ids of the episodes that have become part of it
 * @param backForReview whether this change took back the team's verdict that it was false
 */
public record EpisodeChange(Kind kind, int number, Episode episode, List<String> merged, boolean backForReview) {
    public enum Kind {
        /** Always the first, and never repeated. {@link #CLOSED} follows at once if the event is already over. */
        OPENED,
        /** A signal alarmed that had not yet in this episode. */
        WIDENED,
        /** Other places explain it than before. */
        LOCATED,
        /** Only its severity is higher than it has been, or it has turned out to be distress. */
        ESCALATED,
        /** Only a place or a topic alarmed that had not yet in this episode, or a local episode got a general alert. */
        SPREAD,
        CLOSED,
        WITHDRAWN,
        /** A withdrawn episode has an alert again, or a revision has made a closed one go on. */
        REOPENED;

        /** Whether it only revises the place, reach or severity. Release 0.1.0 had no such news. */
        public boolean isRevision() {
            return this == LOCATED || this == ESCALATED || this == SPREAD;
        }
    }

    /** For a recipient to whom it is other news than to the rest. */
    public EpisodeChange as(Kind other) {
        return new EpisodeChange(other, number, episode, merged, backForReview);
    }

    /** That it has spread is news only to those who follow that place or topic, and have not yet heard of the episode. */
    public boolean isNewsToAll() {
        return kind != Kind.SPREAD;
    }
}
