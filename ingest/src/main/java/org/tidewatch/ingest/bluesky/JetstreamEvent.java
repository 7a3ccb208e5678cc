package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/** One event of either Jetstream protocol. */
public final class JetstreamEvent {
    /** Every key that is read here or in {@link Facets}. */
    public static final Set<String> KEYS = Set.of("""
            payload $type did time time_us kind commit collection operation rkey rev record createdAt text langs subject uri
            labels values val neg sync account active status facets features index byteStart byteEnd embed media external
            title""".split("\\s+"));

    static final String POSTS = "app.bsky.feed.post";
    static final String REPOSTS = "app.bsky.feed.repost";
    static final String PROFILES = "app.bsky.actor.profile";

    private static final String V2_TYPE = "network.bsky.jetstream.subscribeEvents#";
    private static final String TID_DIGITS = "234567abcdefghijklmnopqrstuvwxyz";
    private static final Pattern TID = Pattern.compile("[2-7a-j][2-7a-z]{12}");
    /** These describe the account's server. Any other inactive account's posts are no longer public. */
    private static final Set<String> TECHNICAL_STATUSES = Set.of("desynchronized", "throttled");

    private final JsonNode event;
    private final JsonNode commit;
    private final boolean v2;

    public JetstreamEvent(JsonNode frame) {
        v2 = frame.has("payload");
        event = v2 ? frame.path("payload") : frame;
        commit = v2 ? event : frame.path("commit");
    }

    public static boolean recognises(JsonNode frame) {
        return (frame.has("time_us") && frame.has("did") && frame.has("kind"))
                || frame.path("payload").path("$type").asText().startsWith(V2_TYPE);
    }

    /** Gives the same item however often the event is read. */
    public Item item() throws Unreadable {
        String kind =
                v2 ? StringUtils.substringAfter(Payloads.string(event, "$type"), '#') : Payloads.string(event, "kind");
        return switch (kind) {
            case "commit" -> change();
            case "account" -> accountStatus();
            case "sync" -> new Item.RawResync(Payloads.id(event, "did"), time(), versionIn(event.path("sync")));
            default -> new Item.Notice();
        };
    }

    /** The part that holds the record. */
    public JsonNode commit() {
        return commit;
    }

    /** Whether this writes a post, readable or not. */
    boolean writesPost() {
        return commit.path("collection").asText().equals(POSTS)
                && !commit.path("operation").asText().equals("delete");
    }

    /** The account whose profile this writes or deletes, if it does. */
    Optional<String> profileOwner() {
        return commit.path("collection").asText().equals(PROFILES)
                        && commit.path("rkey").asText().equals("self")
                ? Optional.ofNullable(event.path("did").textValue())
                : Optional.empty();
    }

    /** Its number on this host, or 0 if the host gives none. */
    long sequence() {
        return event.path(v2 ? "seq" : "cursor").asLong();
    }

    /** Whether this marks a place in the stream, as all but advisory notices do. */
    boolean hasTime() {
        return event.has(v2 ? "time" : "time_us");
    }

    /** When Jetstream saw the event. */
    Instant time() throws Unreadable {
        if (v2) {
            return Payloads.time(event, "time");
        }
        if (!event.path("time_us").canConvertToLong()) {
            throw new Unreadable("'time_us' is missing or not a number");
        }
        return Instant.EPOCH.plus(event.path("time_us").asLong(), ChronoUnit.MICROS);
    }

    private Item accountStatus() throws Unreadable {
        JsonNode account = event.path("account");
        if (!account.path("active").isBoolean()) {
            throw new Unreadable("'active' is missing or not a boolean");
        }
        return account.path("active").asBoolean()
                        || TECHNICAL_STATUSES.contains(account.path("status").asText())
                ? new Item.Notice()
                : new Item.RawOwnerDeletion(Payloads.id(event, "did"), time());
    }

    private Item change() throws Unreadable {
        String collection = Payloads.string(commit, "collection");
        boolean repost = collection.equals(REPOSTS);
        if (!repost && !collection.equals(POSTS)) {
            return profileOwner().isPresent() && SelfLabels.conceal(commit.path("record"))
                    ? new Item.RawConcealment(Payloads.id(event, "did"))
                    : new Item.Notice();
        }
        String author = Payloads.id(event, "did");
        String uri = "at://" + author + "/" + collection + "/" + Payloads.id(commit, "rkey");
        String operation = Payloads.string(commit, "operation");
        if (operation.equals("delete")) {
            return new Item.RawDeletion(uri);
        }
        JsonNode record = commit.path("record");

        if (SelfLabels.conceal(record)) {
            return operation.equals("update") ? new Item.RawDeletion(uri) : new Item.Filtered();
        }
        Instant claimed = Payloads.time(record, "createdAt");
        Instant seen = time();
        return new Item.RawPost(
                        uri,
                        uri,
                        versionIn(commit),
                        author,
                        claimed.isBefore(seen) ? claimed : seen,
                        repost
                                ? ""
                                : Facets.mask(
                                        Payloads.postText(Payloads.string(record, "text")), record.path("facets")),
                        record.path("langs").path(0).textValue(),
                        repost,
                        repost ? Payloads.id(record.path("subject"), "uri") : null,
                        null,
                        null,
                        Facets.linksOf(record),
                        Ties.NONE)
                .with(Facets.cardOf(record));
    }

    /** A revision is a base-32 number that grows with each commit of an account. */
    private static long versionIn(JsonNode parent) throws Unreadable {
        String revision = Payloads.string(parent, "rev");
        if (!TID.matcher(revision).matches()) {
            throw new Unreadable("'rev' is not a revision");
        }
        long number = 0;
        for (int at = 0; at < revision.length(); at++) {
            number = (number << 5) | TID_DIGITS.indexOf(revision.charAt(at));
        }
        return number & Long.MAX_VALUE;
    }
}
