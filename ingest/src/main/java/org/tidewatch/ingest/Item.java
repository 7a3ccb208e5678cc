package org.tidewatch.ingest;

import java.text.Normalizer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Exposure;

/** One input, decoded but still holding the platform's own ids. These never leave this module. */
public sealed interface Item {
    /**
     * A post or a repost.
     *
     * @param id as the source gives it, for showing back to the user
     * @param identity equal for two inputs only if they are versions of the same post
     * @param time null only where the reader was told that times are not needed
     * @param original for a repost with no text of its own, the identity of the post that it is credited to
     * @param alias another identity that a {@link RawOwnerDeletion} may name, such as a server's own id for the post
     * @param split the population that it belongs to, if the posts are split; stripped, composed, and null in place of empty
     * @param links the addresses that the platform says it links to; if none, they are looked for in the text
     * @param ties none unless the reader was asked for them
     * @param exposure whether its text may be kept
     */
    record RawPost(
            String id,
            String identity,
            long version,
            @Nullable String author,
            @Nullable Instant time,
            String text,
            @Nullable String language,
            boolean repost,
            @Nullable String original,
            @Nullable String alias,
            @Nullable String split,
            List<String> links,
            Ties ties,
            Whereabouts whereabouts,
            Exposure exposure,
            LinkCard card)
            implements Item {

        public RawPost {
            split = split == null || split.isBlank() ? null : Normalizer.normalize(split.strip(), Normalizer.Form.NFC);
        }

        /** A post that does not say where it comes from. */
        public RawPost(
                String id,
                String identity,
                long version,
                @Nullable String author,
                @Nullable Instant time,
                String text,
                @Nullable String language,
                boolean repost,
                @Nullable String original,
                @Nullable String alias,
                @Nullable String split,
                List<String> links,
                Ties ties) {
            this(
                    id,
                    identity,
                    version,
                    author,
                    time,
                    text,
                    language,
                    repost,
                    original,
                    alias,
                    split,
                    links,
                    ties,
                    Whereabouts.NONE,
                    Exposure.SHOWN,
                    LinkCard.NONE);
        }

        /** A post that stands by itself. */
        public RawPost(
                String id,
                String identity,
                long version,
                @Nullable String author,
                @Nullable Instant time,
                String text,
                @Nullable String language,
                boolean repost) {
            this(id, identity, version, author, time, text, language, repost, null, null, null, List.of(), Ties.NONE);
        }

        public RawPost withSplit(@Nullable String value) {
            return new RawPost(
                    id,
                    identity,
                    version,
                    author,
                    time,
                    text,
                    language,
                    repost,
                    original,
                    alias,
                    value,
                    links,
                    ties,
                    whereabouts,
                    exposure,
                    card);
        }

        public RawPost withLinks(List<String> addresses) {
            return new RawPost(
                    id,
                    identity,
                    version,
                    author,
                    time,
                    text,
                    language,
                    repost,
                    original,
                    alias,
                    split,
                    addresses,
                    ties,
                    whereabouts,
                    exposure,
                    card);
        }

        public RawPost from(Whereabouts where) {
            return new RawPost(
                    id, identity, version, author, time, text, language, repost, original, alias, split, links, ties,
                    where, exposure, card);
        }

        public RawPost with(Exposure other) {
            return new RawPost(
                    id,
                    identity,
                    version,
                    author,
                    time,
                    text,
                    language,
                    repost,
                    original,
                    alias,
                    split,
                    links,
                    ties,
                    whereabouts,
                    other,
                    card);
        }

        public RawPost with(LinkCard other) {
            return new RawPost(
                    id,
                    identity,
                    version,
                    author,
                    time,
                    text,
                    language,
                    repost,
                    original,
                    alias,
                    split,
                    links,
                    ties,
                    whereabouts,
                    exposure,
                    other);
        }

        public RawPost withTies(Ties others) {
            return new RawPost(
                    id,
                    identity,
                    version,
                    author,
                    time,
                    text,
                    language,
                    repost,
                    original,
                    alias,
                    split,
                    links,
                    others,
                    whereabouts,
                    exposure,
                    card);
        }
    }

    record RawDeletion(String identity) implements Item {}

    /**
     * Deletes the posts whose author, or whose alias, is the given one.
     *
     * @param time when the platform saw it; null for all posts so far
     */
    record RawOwnerDeletion(String owner, @Nullable Instant time) implements Item {
        public RawOwnerDeletion(String owner) {
            this(owner, null);
        }
    }

    /** The author asks that no text be shown, so that of the posts so far is withdrawn. */
    record RawConcealment(String author) implements Item {}

    /** The platform takes back the author's posts up to a time, and repeats those that remain, at this version or higher. */
    record RawResync(String author, Instant time, long version) implements Item {}

    /** A post that is not to be read, such as one that is not public. */
    record Filtered() implements Item {}

    /** A message from the platform that is no post and changes no count. */
    record Notice() implements Item {}

    /** An input that cannot be read. The cause never quotes a post's text. */
    record Reject(String source, long line, String cause, boolean endsFile) implements Item {
        /** One after which reading goes on. */
        public Reject(String source, long line, String cause) {
            this(source, line, cause, false);
        }

        public String message() {
            return source + ":" + line + ": " + cause;
        }
    }
}
