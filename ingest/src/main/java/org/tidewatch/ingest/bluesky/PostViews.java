package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/** Posts as Bluesky's API gives them in feeds, searches, threads and lists of records. */
public final class PostViews {
    /** The keys that are read here, beyond those of {@link JetstreamEvent}. */
    public static final Set<String> KEYS = Set.of("""
            post value author handle reason by indexedAt indexed_at created_at thread replies parent""".split("\\s+"));

    private PostViews() {}

    public static boolean recognises(JsonNode json) {
        JsonNode view = viewIn(json);
        return recordOf(view).has("text") && view.path("uri").asText().startsWith("at://");
    }

    /** A feed and a thread wrap each post. */
    public static JsonNode viewIn(JsonNode json) {
        return json.path("post").isObject() ? json.path("post") : json;
    }

    public static JsonNode recordOf(JsonNode view) {
        return view.path(view.has("record") ? "record" : "value");
    }

    /** The posts above and below one in a thread, and that one. Deleted and blocked ones have none. */
    public static List<JsonNode> inThread(JsonNode thread) {
        var posts = new ArrayList<JsonNode>();
        if (thread.path("parent").isObject()) {
            posts.addAll(inThread(thread.path("parent")));
        }
        if (thread.path("post").isObject()) {
            posts.add(thread.path("post"));
        }
        thread.path("replies").forEach(reply -> posts.addAll(inThread(reply)));
        return posts;
    }

    /** A feed shows a repost as its original, with the reposting account as the reason. */
    public static Item decode(JsonNode json) throws Unreadable {
        JsonNode view = viewIn(json);
        JsonNode record = recordOf(view);
        if (SelfLabels.conceal(record)) {
            return new Item.Filtered();
        }
        Exposure exposure = SelfLabels.conceal(view.path("author")) ? Exposure.CONCEALED : Exposure.SHOWN;
        String uri = Payloads.id(view, "uri");
        String text = Facets.mask(Payloads.postText(Payloads.string(record, "text")), record.path("facets"));
        String language = record.path("langs").path(0).textValue();
        JsonNode reason = json.path("reason");
        if (reason.path("by").isObject()) {
            String account = Payloads.id(reason.path("by"), "did");
            String id = reason.hasNonNull("uri") ? Payloads.id(reason, "uri") : account + " " + uri;
            return new Item.RawPost(id, id, 0, account, time(reason, "indexedAt", "indexed_at"), text, language, true)
                    .with(exposure);
        }
        Instant time = time(record, "createdAt", "created_at");
        if (view.hasNonNull("indexedAt") || view.hasNonNull("indexed_at")) {
            // The author's clock may be ahead.
            time = ObjectUtils.min(time, time(view, "indexedAt", "indexed_at"));
        }
        String author = view.path("author").path("did").asText(StringUtils.substringBetween(uri, "at://", "/"));
        return new Item.RawPost(uri, uri, 0, author, time, text, language, false)
                .withLinks(Facets.linksOf(record))
                .with(Facets.cardOf(record))
                .with(exposure);
    }

    /** Python's client saves the fields under its own names. */
    private static Instant time(JsonNode parent, String name, String inPython) throws Unreadable {
        return Payloads.time(parent, parent.has(inPython) ? inPython : name);
    }
}
