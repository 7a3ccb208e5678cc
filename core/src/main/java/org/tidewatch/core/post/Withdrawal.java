package org.tidewatch.core.post;

/**
 * Takes something of a post away, short of deleting it. It is no input.
 *
 * @param ofOwner whether the id is an author's. The job then makes one withdrawal for each of the author's posts
 * @param from with {@code until}, the times of the first and the last of the author's posts that it concerns
 * @param version the lowest that stays, for {@link Kind#VERSIONS}
 */
public record Withdrawal(String id, long arrival, Kind kind, boolean ofOwner, long from, long until, long version)
        implements PostEvent {
    public enum Kind {
        /** The text goes for good, and the post still counts. */
        TEXT,
        /** The post stops counting, until a version comes that is high enough. */
        VERSIONS
    }

    public static Withdrawal ofTexts(String owner, long arrival, long until) {
        return new Withdrawal(owner, arrival, Kind.TEXT, true, Long.MIN_VALUE, until, 0);
    }

    public static Withdrawal ofVersionsBelow(long version, String owner, long arrival, long from, long until) {
        return new Withdrawal(owner, arrival, Kind.VERSIONS, true, from, until, version);
    }

    public boolean concerns(long postTime) {
        return from <= postTime && postTime <= until;
    }

    public Withdrawal ofPost(String post, long postArrival) {
        return new Withdrawal(post, Math.max(arrival, postArrival), kind, false, from, until, version);
    }
}
