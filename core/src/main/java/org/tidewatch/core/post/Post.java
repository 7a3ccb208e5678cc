package org.tidewatch.core.post;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.DimensionValues;

/**
 * One version of a post. Its id, author, original and alias are pseudonyms.
 *
 * @param version higher for each edit
 * @param author null when the author is unknown
 * @param time chooses the post's buckets, in epoch milliseconds
 * @param text with mentions and links masked
 * @param language as the plan's identifier found it; null for {@code und}
 * @param plan the id of the plan to count it by
 * @param original for a repost with no text of its own, the post that it is credited to
 * @param alias an owner beside the author, by which the post may be deleted
 * @param split its value in the column or field that its source is split by
 * @param links what is kept of those that were masked; null in an archive that is neither sampled nor checked
 * @param dimensions as in {@link DimensionValues}
 * @param undrawn null if it is in its plan's sample, or the plan has none
 * @param article null unless it has a headline or links to a news site, and {@code links} are kept
 */
public record Post(
        String id,
        long version,
        @Nullable String author,
        long time,
        long arrival,
        String text,
        @Nullable String language,
        boolean repost,
        String plan,
        String source,
        @Nullable String original,
        @Nullable String alias,
        @Nullable String split,
        @Nullable List<Link> links,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DimensionValue> dimensions,
        Exposure exposure,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Undrawn undrawn,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Article article)
        implements PostEvent, DimensionValues {
    public Post {
        dimensions = Objects.requireNonNullElse(dimensions, List.of());
        // What release 0.1.0 wrote has none.
        exposure = Objects.requireNonNullElse(exposure, Exposure.SHOWN);
    }

    /** One with no value in any open dimension but the split. */
    public Post(
            String id,
            long version,
            @Nullable String author,
            long time,
            long arrival,
            String text,
            @Nullable String language,
            boolean repost,
            String plan,
            String source,
            @Nullable String original,
            @Nullable String alias,
            @Nullable String split,
            @Nullable List<Link> links) {
        this(
                id,
                version,
                author,
                time,
                arrival,
                text,
                language,
                repost,
                plan,
                source,
                original,
                alias,
                split,
                links,
                List.of(),
                Exposure.SHOWN,
                null,
                null);
    }

    /** With these values in an open dimension other than the split, the most important first. */
    public Post with(Dimension dimension, List<String> values) {
        var all = new ArrayList<>(dimensions);
        all.removeIf(one -> one.isIn(dimension));
        dimension.countedOf(values).forEach(value -> all.add(new DimensionValue(dimension.id(), value)));
        return new Post(
                id,
                version,
                author,
                time,
                arrival,
                text,
                language,
                repost,
                plan,
                source,
                original,
                alias,
                split,
                links,
                List.copyOf(all),
                exposure,
                undrawn,
                article);
    }

    public Post with(Exposure other) {
        return with(other, article);
    }

    public Post with(Exposure other, @Nullable Article linked) {
        return new Post(
                id,
                version,
                author,
                time,
                arrival,
                text,
                language,
                repost,
                plan,
                source,
                original,
                alias,
                split,
                links,
                dimensions,
                other,
                undrawn,
                linked);
    }

    public Post with(Undrawn mark) {
        return new Post(
                id,
                version,
                author,
                time,
                arrival,
                mark.textDropped() ? "" : text,
                language,
                repost,
                plan,
                source,
                original,
                alias,
                split,
                links,
                dimensions,
                exposure,
                mark,
                mark.textDropped() ? null : article);
    }

    public boolean textDropped() {
        return undrawn != null && undrawn.textDropped();
    }
}
