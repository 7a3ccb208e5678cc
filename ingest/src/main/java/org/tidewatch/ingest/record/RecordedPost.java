package org.tidewatch.ingest.record;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.Whereabouts;

/**
 * A line of a recorded file: one version of a {@link Post}, in a format that does not change with the topic's.
 *
 * @param concealed why the line has only the post's id and time; null for a whole post
 */
record RecordedPost(
        String id,
        long version,
        @Nullable String author,
        @JsonProperty(required = true) long time,
        String text,
        @Nullable String language,
        boolean repost,
        @Nullable String original,
        @Nullable String alias,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> origin,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String split,
        @Nullable Reason concealed) {
    enum Reason {
        @JsonProperty("wish")
        WISH,
        @JsonProperty("unknown")
        UNKNOWN
    }

    RecordedPost {
        Objects.requireNonNull(id);
        Objects.requireNonNull(text);
        origin = List.copyOf(Objects.requireNonNullElse(origin, List.of()));
    }

    static RecordedPost of(Post post) {
        var whole = new RecordedPost(
                post.id(),
                post.version(),
                post.author(),
                post.time(),
                post.text(),
                post.language(),
                post.repost(),
                post.original(),
                post.alias(),
                Located.codesOf(post.valuesIn(Dimension.ORIGIN)),
                post.split(),
                null);
        return post.exposure().hidesText()
                ? whole.concealedFor(post.exposure() == Exposure.AWAITED ? Reason.UNKNOWN : Reason.WISH)
                : whole;
    }

    RecordedPost concealedFor(Reason reason) {
        return new RecordedPost(id, version, null, time, "", null, false, null, null, List.of(), null, reason);
    }

    static RecordedPost parse(String line) {
        return Json.read(line, RecordedPost.class);
    }

    String line() {
        // Archive readers take a bare U+FFFF for a decoding fault.
        return Json.text(this).replace("\uFFFF", "\\uFFFF");
    }

    Item.RawPost item() {
        // Intake decodes entities, as it did before this text was recorded. Escaping keeps that from happening twice.
        String escaped = text.replace("&", "&amp;");
        return new Item.RawPost(
                id,
                id,
                version,
                author,
                Instant.ofEpochMilli(time),
                escaped,
                language,
                repost,
                original,
                alias,
                split,
                List.of(),
                Ties.NONE,
                Whereabouts.ofCodes(origin),
                Exposure.SHOWN,
                LinkCard.NONE);
    }

    long key() {
        return Keys.ofPost(id);
    }

    LongStream ownerKeys() {
        return Stream.of(author, alias).filter(Objects::nonNull).mapToLong(Keys::ofOwner);
    }

    LongStream allKeys() {
        return LongStream.concat(LongStream.of(key()), ownerKeys());
    }

    /** The keys of whatever may delete or withdraw it. */
    LongStream noticeKeys() {
        return LongStream.concat(
                allKeys(), ownerKeys().flatMap(owner -> LongStream.of(Keys.ofTexts(owner), Keys.ofVersions(owner))));
    }
}
