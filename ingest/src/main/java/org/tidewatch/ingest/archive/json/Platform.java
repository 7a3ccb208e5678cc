package org.tidewatch.ingest.archive.json;

import static org.tidewatch.ingest.archive.Field.AUTHOR;
import static org.tidewatch.ingest.archive.Field.ID;
import static org.tidewatch.ingest.archive.Field.LANGUAGE;
import static org.tidewatch.ingest.archive.Field.TEXT;
import static org.tidewatch.ingest.archive.Field.TIME;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.draft.FileTies;
import org.tidewatch.ingest.bluesky.JetstreamEvent;
import org.tidewatch.ingest.bluesky.PostViews;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.mastodon.Activities;
import org.tidewatch.ingest.mastodon.Statuses;

/**
 * A platform's JSON that has a decoder of its own.
 *
 * @param keys every key that the decoder reads
 * @param post gives the part of a value at which a split's path starts
 * @param fields what a dry run shows
 * @param yieldsToOwnText whether a value is read as a flat post when the user names another text
 */
record Platform(
        String name,
        Set<String> keys,
        Predicate<JsonNode> recognises,
        Decoder decoder,
        UnaryOperator<JsonNode> post,
        Function<JsonNode, Ties> ties,
        Map<Field, String> fields,
        boolean yieldsToOwnText) {
    interface Decoder {
        Item decode(JsonNode value) throws Unreadable;
    }

    static final List<Platform> ALL = List.of(
            new Platform(
                    "Bluesky Jetstream",
                    JetstreamEvent.KEYS,
                    JetstreamEvent::recognises,
                    value -> new JetstreamEvent(value).item(),
                    value -> new JetstreamEvent(value).commit(),
                    value -> FileTies.ofBlueskyCommit(new JetstreamEvent(value).commit()),
                    fields("record.text", "record.createdAt", "rkey", "did", "record.langs"),
                    false),
            new Platform(
                    "Bluesky pages",
                    PostViews.KEYS,
                    PostViews::recognises,
                    PostViews::decode,
                    PostViews::viewIn,
                    FileTies::ofBlueskyView,
                    fields("record.text", "record.createdAt", "uri", "author.did", "record.langs"),
                    true),
            new Platform(
                    "Mastodon",
                    Statuses.KEYS,
                    Statuses::recognises,
                    value -> Statuses.decode(value, null),
                    value -> value,
                    FileTies::ofStatus,
                    fields("content", "created_at", "uri", "account", "language"),
                    true),
            new Platform(
                    "ActivityPub",
                    Activities.KEYS,
                    Activities::recognises,
                    Activities::decode,
                    value -> value,
                    FileTies::ofActivity,
                    fields("object.content", "object.published", "object.id", "actor", "object.contentMap"),
                    true));

    private static Map<Field, String> fields(String text, String time, String id, String author, String language) {
        return Map.of(TEXT, text, TIME, time, ID, id, AUTHOR, author, LANGUAGE, language);
    }
}
