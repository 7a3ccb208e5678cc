package org.tidewatch.core.post;

/** Something that happened to one post. Its Kafka key is the post's id. */
public sealed interface PostEvent extends Input permits Post, Deletion, Withdrawal, Backfill {
    /** The arrival time of everything in an archive: before any bucket can seal. */
    long ARCHIVED = Long.MIN_VALUE;

    /** A pseudonym of the platform's id. */
    String id();

    /** When ingest received it, in epoch milliseconds. */
    long arrival();
}
