package org.tidewatch.ingest.push;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.json.JsonFields;
import org.tidewatch.ingest.archive.json.JsonOrigins;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/** Decodes what a user's own collector sends, over HTTP or through Kafka. Not thread-safe. */
public final class FlatPosts {
    private static final Pattern FRACTION = Pattern.compile("\\d\\.\\d+E\\+\\d+");

    /** One line that is not blank, numbered from 1. */
    public record Line(int number, String json) {}

    private final JsonFields names;
    private final JsonOrigins origins = new JsonOrigins(Map.of());
    private final String prefix;

    /** The source's name goes before each id, so that two sources' ids never meet. */
    public FlatPosts(String source, @Nullable String splitBy) {
        this.prefix = source + ":";
        this.names = new JsonFields(optionsOf(source, splitBy));
    }

    /** Refuses to split a source by a field that names persons or posts. */
    public static void requireGroups(String source, String splitBy) {
        optionsOf(source, splitBy);
    }

    private static ReadOptions optionsOf(String source, @Nullable String splitBy) {
        try {
            return ReadOptions.untimed(splitBy == null ? Map.of() : Map.of(Field.SPLIT, splitBy));
        } catch (TidewatchException e) {
            throw new TidewatchException(
                    "sources.%s.split_by: '%s' does not name groups of people. Split by a field such as region."
                            .formatted(source, splitBy),
                    e);
        }
    }

    /** Splits JSON lines, but leaves one object whole however it is laid out. */
    public static Stream<Line> linesOf(String payload) {
        if (payload.strip().indexOf('\n') >= 0
                && Payloads.parseOrMissing(payload).isObject()) {
            return Stream.of(new Line(1, payload));
        }
        var numbers = new AtomicInteger();
        return payload.lines()
                .map(json -> new Line(numbers.incrementAndGet(), json))
                .filter(line -> !line.json().isBlank());
    }

    /** A post with no time of its own takes {@code arrival}. */
    public Item decode(String json, Instant arrival) throws Unreadable {
        JsonNode post = Payloads.parse(json);
        if (!post.isObject()) {
            throw new Unreadable("not a JSON object; send one post on each line");
        }
        Map<Field, String> fields = names.of(post);
        if (isDeletion(post)) {
            // An id that is present but unusable must not widen the deletion to the whole account.
            return fields.containsKey(Field.AUTHOR) && !fields.containsKey(Field.ID) && !post.has("id")
                    ? new Item.RawOwnerDeletion(prefix + idOf(fields, Field.AUTHOR))
                    : new Item.RawDeletion(prefix + idOf(fields, Field.ID));
        }
        if (post.hasNonNull("visibility") && !post.path("visibility").asText().equals("public")) {
            return versionOf(post) > 0 ? new Item.RawDeletion(prefix + idOf(fields, Field.ID)) : new Item.Filtered();
        }
        String id = prefix + idOf(fields, Field.ID);
        String time = fields.get(Field.TIME);
        return new Item.RawPost(
                        id,
                        id,
                        versionOf(post),
                        StringUtils.isBlank(fields.get(Field.AUTHOR)) ? null : prefix + idOf(fields, Field.AUTHOR),
                        time == null ? arrival : Payloads.time(time, "created_at"),
                        Payloads.postText(required(fields, Field.TEXT)),
                        fields.get(Field.LANGUAGE),
                        JsonFields.marksRepost(fields))
                .withSplit(fields.get(Field.SPLIT))
                .with(names.cardOf(post))
                .from(origins.ofPushed(post));
    }

    /** Whether it is a post that would take the time of its arrival. */
    boolean isUndated(String json) {
        try {
            return decode(json, Instant.MIN) instanceof Item.RawPost post && Instant.MIN.equals(post.time());
        } catch (Unreadable e) {
            return false;
        }
    }

    private static boolean isDeletion(JsonNode post) throws Unreadable {
        if (post.hasNonNull("deleted") && !post.path("deleted").isBoolean()) {
            throw new Unreadable("'deleted' is not true or false");
        }
        return post.path("deleted").booleanValue();
    }

    private static String idOf(Map<Field, String> fields, Field field) throws Unreadable {
        String id = Payloads.id(required(fields, field), nameOf(field));
        if (FRACTION.matcher(id).matches()) {
            throw new Unreadable("'" + nameOf(field) + "' has been rounded; send it as a string");
        }
        return id;
    }

    private static String required(Map<Field, String> fields, Field field) throws Unreadable {
        String value = fields.get(field);
        if (value == null) {
            throw new Unreadable("'" + nameOf(field) + "' is missing");
        }
        return value;
    }

    private static String nameOf(Field field) {
        return field.name().toLowerCase(Locale.ROOT);
    }

    private static long versionOf(JsonNode post) throws Unreadable {
        JsonNode version = post.path("version");
        if (post.hasNonNull("version")
                && !(version.isIntegralNumber() && version.canConvertToLong() && version.asLong() >= 0)) {
            throw new Unreadable("'version' is not a whole number from 0 up");
        }
        return version.asLong();
    }
}
