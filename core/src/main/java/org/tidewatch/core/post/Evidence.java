package org.tidewatch.core.post;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.DimensionValues;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.theme.EmbeddedPost;

/** A record of the evidence topic: what is kept of a post, for a short time. Applied in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Evidence.Kept.class, name = "kept"),
    @JsonSubTypes.Type(value = Evidence.Matched.class, name = "matched"),
    @JsonSubTypes.Type(value = Evidence.Scored.class, name = "scored"),
    @JsonSubTypes.Type(value = Evidence.Text.class, name = "text"),
    @JsonSubTypes.Type(value = Evidence.Removed.class, name = "removed"),
    @JsonSubTypes.Type(value = Evidence.Reposted.class, name = "reposted"),
    @JsonSubTypes.Type(value = Evidence.RepostRemoved.class, name = "repost-removed"),
    @JsonSubTypes.Type(value = Evidence.Returning.class, name = "returning"),
    @JsonSubTypes.Type(value = Evidence.Mark.class, name = "mark")
})
public sealed interface Evidence {
    /** A number from 0 to 1 that is fixed for a post, and has nothing to do with what it says. */
    static double drawOf(String id) {
        return new SplittableRandom(id.hashCode()).nextDouble();
    }

    /** An author's key on one local date. */
    static String authorKeyOf(String author, LocalDate date) {
        return Digests.shortId(author, date.toString());
    }

    /**
     * How a post came to be kept.
     *
     * @param crowd see {@link org.tidewatch.core.count.ArchiveSample}
     * @param probability the post is kept because its draw is below this
     */
    record Inclusion(int crowd, double probability) {
        public static final Inclusion CERTAIN = new Inclusion(1, 1);
    }

    /**
     * A post as it now stands.
     *
     * @param arrival in an archive, the post's own time
     * @param authorKey changes daily, so that a person cannot be followed; null where no author may be kept
     * @param topics the ids of the series versions that it matches
     * @param custom by a custom task's version, each label's score. In {@code scores} such tasks have only signals
     * @param concealed whether its text and links are left out; see {@link Exposure}
     * @param embedding as in {@link EmbeddedPost}. While its author's wish is unknown it is held and not used
     * @param scoredFor null unless it is outside the sample for scoring. Then only these of its topics may use its scores
     * @param article its site, too, is held and not used while the wish is unknown
     */
    @SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
    record Kept(
            String id,
            long time,
            long arrival,
            String source,
            @Nullable String language,
            @Nullable String authorKey,
            String text,
            Scores scores,
            List<String> topics,
            @Nullable String split,
            List<Link> links,
            Inclusion inclusion,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<Float>> custom,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DimensionValue> dimensions,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean concealed,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) byte[] embedding,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<String> scoredFor,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            KeptArticle article)
            implements Evidence, DimensionValues {
        public Kept {
            custom = Objects.requireNonNullElse(custom, Map.of());
            dimensions = Objects.requireNonNullElse(dimensions, List.of());
            embedding = Objects.requireNonNullElse(embedding, EmbeddedPost.NO_EMBEDDING);
        }

        /** A live post with no links. */
        public Kept(
                String id,
                long time,
                long arrival,
                String source,
                @Nullable String language,
                @Nullable String authorKey,
                String text,
                Scores scores,
                List<String> topics) {
            this(
                    id,
                    time,
                    arrival,
                    source,
                    language,
                    authorKey,
                    text,
                    scores,
                    topics,
                    null,
                    List.of(),
                    Inclusion.CERTAIN,
                    Map.of(),
                    List.of(),
                    false,
                    EmbeddedPost.NO_EMBEDDING,
                    null,
                    null);
        }
    }

    /** A repost. In place of a text it has the id of its original, or else the key of the words that it repeats. */
    record Reposted(Kept repost) implements Evidence {}

    record RepostRemoved(String id) implements Evidence {}

    /** All the topics of a post, after a backfill. */
    record Matched(String id, List<String> topics) implements Evidence {}

    /** What a slow signal adds to a post or repost that is kept already. The fields are as in {@link Kept}. */
    record Scored(String id, boolean repost, List<String> signals, Map<String, List<Float>> custom)
            implements Evidence {}

    /** Gives a concealed post its text and links or, if the text is null, conceals a post. */
    record Text(String id, @Nullable String text, List<Link> links) implements Evidence {}

    /** A post was deleted, by a deletion that arrived at the given time. */
    record Removed(String id, long arrival) implements Evidence {}

    /**
     * Some authors of one day who also posted on the days before, by their keys for that day.
     *
     * @param withdrawn the keys of which that no longer holds, since posts were deleted
     */
    record Returning(long dayEnd, List<String> authorKeys, List<String> withdrawn) implements Evidence {}

    /** Follows the evidence of everything that arrived before the clock. */
    record Mark(long clock) implements Evidence {}
}
