package org.tidewatch.ingest.mastodon;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/** Decodes ActivityPub, in which an account's outbox and Mastodon's export of it hold their statuses. */
public final class Activities {
    /** The one field whose own keys are data: they are languages. */
    public static final String BY_LANGUAGE = "contentMap";

    /** Every key that is read here. */
    public static final Set<String> KEYS = Set.of("""
            id type actor attributedTo object to published updated summary content contentMap tag href""".split("\\s+"));

    private static final Set<String> PUBLIC =
            Set.of("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public");

    private Activities() {}

    public static boolean recognises(JsonNode json) {
        return json.has("type")
                && ((json.has("actor") && json.has("object")) || (json.has("attributedTo") && json.has("content")));
    }

    public static Item decode(JsonNode json) throws Unreadable {
        if (!json.has("object")) {
            return note(json, json);
        }
        return switch (json.path("type").asText()) {
            case "Create", "Update" -> note(json.path("object"), json);
            case "Announce" -> boost(json);
            case "Delete" -> new Item.RawDeletion(addressOf(json, "object"));
            case "Like", "Follow", "Accept", "Reject", "Undo", "Add", "Remove", "Block", "Flag", "Move" ->
                new Item.Notice();
            default -> throw new Unreadable("'type' is no kind of activity that Tidewatch knows");
        };
    }

    private static Item note(JsonNode note, JsonNode activity) throws Unreadable {
        if (!isPublic(note.has("to") ? note : activity)) {
            return new Item.Filtered();
        }
        String id = Payloads.id(note, "id");
        var links = new ArrayList<String>();
        String text = Statuses.textOf(note.path("summary").asText(""), Payloads.string(note, "content"), links::add);
        return new Item.RawPost(
                        id,
                        id,
                        note.hasNonNull("updated")
                                ? Payloads.time(note, "updated").toEpochMilli()
                                : 0,
                        addressOf(activity, activity.has("actor") ? "actor" : "attributedTo"),
                        Payloads.time(note.has("published") ? note : activity, "published"),
                        Payloads.postText(text),
                        languageOf(note),
                        false)
                .withLinks(links);
    }

    /** A boost names its original and has no text. */
    private static Item boost(JsonNode activity) throws Unreadable {
        if (!isPublic(activity)) {
            return new Item.Filtered();
        }
        String id = Payloads.id(activity, "id");
        return new Item.RawPost(
                id,
                id,
                0,
                addressOf(activity, "actor"),
                Payloads.time(activity, "published"),
                "",
                null,
                true,
                addressOf(activity, "object"),
                null,
                null,
                List.of(),
                Ties.NONE);
    }

    /** An unlisted status has the public only under {@code cc}. */
    private static boolean isPublic(JsonNode json) {
        JsonNode to = json.path("to");
        return (to.isArray() ? to.valueStream() : Stream.of(to))
                .map(JsonNode::asText)
                .anyMatch(PUBLIC::contains);
    }

    /** A field may hold an address, or the whole object that has it. */
    private static String addressOf(JsonNode parent, String field) throws Unreadable {
        return parent.path(field).isObject() ? Payloads.id(parent.path(field), "id") : Payloads.id(parent, field);
    }

    private static @Nullable String languageOf(JsonNode note) {
        return note.path(BY_LANGUAGE)
                .propertyStream()
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }
}
