package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.FlatRows;
import org.tidewatch.ingest.archive.draft.FlatStatuses;
import org.tidewatch.ingest.archive.draft.Numbers;
import org.tidewatch.ingest.archive.draft.PrintedObjects;
import org.tidewatch.ingest.archive.draft.RedditPosts;
import org.tidewatch.ingest.archive.draft.RowCards;
import org.tidewatch.ingest.archive.draft.RowTexts;
import org.tidewatch.ingest.archive.draft.WholeTexts;
import org.tidewatch.ingest.archive.time.Timestamps;
import org.tidewatch.ingest.archive.tools.Tools;

/** Finds a post's fields in JSON objects, under their usual names or where the user says. Not thread-safe. */
public final class JsonFields {
    /** A usual name of a field; the lower the rank, the better. */
    private record Meaning(Field field, int rank) {}

    private static final Set<String> CARD_SIGNS = Set.copyOf(RowCards.SIGNS);

    private final Map<String, Meaning> meanings = new HashMap<>();
    private final Map<Field, JsonPath> paths = new EnumMap<>(Field.class);
    private final Map<Field, String> chosen;
    private final Map<String, JsonPath> describedPaths = new HashMap<>();
    private final KeyMemo<String> names = new KeyMemo<>(Table::columnName);

    public JsonFields(ReadOptions options) {
        chosen = options.columns();
        chosen.forEach((field, path) -> paths.put(field, new JsonPath(path)));
        for (Field field : Field.values()) {
            List<String> usual = chosen.containsKey(field) ? List.of() : field.namesOr(null);
            usual.forEach(name -> meanings.put(name, new Meaning(field, usual.indexOf(name))));
        }
        Stream.concat(Tools.ALL.stream().flatMap(tool -> tool.paths().stream()), WholeTexts.PATHS.stream())
                .forEach(path -> describedPaths.put(path, new JsonPath(path)));
    }

    /** The fields that the object has a value for. */
    public Map<Field, String> of(JsonNode post) {
        return find(post, (field, key) -> {});
    }

    /** The keys that {@link #of} takes the values from. */
    Map<Field, String> keysOf(JsonNode post) {
        var keys = new EnumMap<Field, String>(Field.class);
        find(post, keys::put);
        return keys;
    }

    /** The value at a path that {@link Tools} or {@link WholeTexts} names. */
    JsonNode at(JsonNode post, String path) {
        return Objects.requireNonNull(describedPaths.get(path)).in(post);
    }

    /** The object's plain values by name, and any value at a described path. Null counts as empty, as in a table. */
    Cells cellsOf(JsonNode post) {
        return name -> {
            JsonNode described = describedPaths.containsKey(name) ? at(post, name) : MissingNode.getInstance();
            if (described.isContainerNode()) {
                return described.isArray() ? joined(described) : described.toString();
            } else if (!described.isMissingNode()) {
                return described.isBigDecimal() ? Numbers.spelled(described.decimalValue()) : described.asText("");
            }
            for (Map.Entry<String, JsonNode> entry : post.properties()) {
                if (entry.getValue().isValueNode() && names.of(entry.getKey()).equals(name)) {
                    return entry.getValue().asText("");
                }
            }
            return null;
        };
    }

    /** The link that the object describes in plain fields of its own. */
    public LinkCard cardOf(JsonNode post) {
        for (Map.Entry<String, JsonNode> entry : post.properties()) {
            if (CARD_SIGNS.contains(names.of(entry.getKey()))) {
                return RowCards.of(cellsOf(post));
            }
        }
        return LinkCard.NONE;
    }

    /** Whether the text is there as null, as a data frame writes an empty cell. */
    boolean hasNullText(JsonNode post) {
        JsonPath path = paths.get(Field.TEXT);
        List<String> usual = Field.TEXT.namesOr(null);
        return path != null
                ? path.in(post).isNull()
                : post.propertyStream()
                        .anyMatch(entry -> entry.getValue().isNull() && usual.contains(names.of(entry.getKey())));
    }

    /** Whether this class may look at a key. */
    boolean reads(String key) {
        String name = Table.columnName(key);
        return meanings.containsKey(name)
                || PrintedObjects.ACCOUNT_KEYS.contains(key)
                || name.equals("time")
                || name.equals("reply_id")
                || RowTexts.NAMES.contains(name)
                || RowCards.NAMES.contains(name)
                || FlatStatuses.NAMES.contains(name)
                || describedPaths.values().stream().anyMatch(path -> path.passes(name))
                || paths.values().stream().anyMatch(path -> path.passes(name));
    }

    public static boolean marksRepost(Map<Field, String> fields) {
        return FlatRows.isRepost(fields.get(Field.REPOST));
    }

    /** Telegram splits a text wherever its style changes. A list of plain strings holds words or paragraphs. */
    private static String joined(JsonNode pieces) {
        boolean styled = pieces.valueStream().anyMatch(JsonNode::isObject);
        return pieces.valueStream()
                .map(piece -> piece.path("type").asText().equals("mention_name")
                        ? Masks.MENTION
                        : piece.path("text").asText(piece.asText("")))
                .collect(Collectors.joining(styled ? "" : " "));
    }

    /** A plain value, or the first of a list. A text may be in pieces, and an author an object that describes the account. */
    static @Nullable String textOf(Field field, JsonNode node) {
        if (field == Field.TEXT && node.isArray()) {
            String text = joined(node);
            return text.isEmpty() ? null : text;
        }
        JsonNode value = node.isArray() ? node.path(0) : node;
        if (value.isObject() && field == Field.AUTHOR) {
            for (String key : PrintedObjects.ACCOUNT_KEYS) {
                if (value.hasNonNull(key) && value.path(key).isValueNode()) {
                    return textOf(field, value.path(key));
                }
            }
        }
        if (!value.isValueNode() || value.isNull()) {
            return null;
        }
        // A rounded id keeps its notation, by which it is known.
        return value.isBigDecimal() && field != Field.ID ? Numbers.spelled(value.decimalValue()) : value.asText();
    }

    private Map<Field, String> find(JsonNode post, BiConsumer<Field, String> keys) {
        var values = new EnumMap<Field, String>(Field.class);
        var ranks = new EnumMap<Field, Integer>(Field.class);
        String date = null;
        String clock = null;
        boolean titled = false;
        for (Map.Entry<String, JsonNode> entry : post.properties()) {
            String name = names.of(entry.getKey());
            Meaning meaning = meanings.get(name);
            if (meaning != null && meaning.rank() < ranks.getOrDefault(meaning.field(), Integer.MAX_VALUE)) {
                String value = textOf(meaning.field(), entry.getValue());
                if (value != null && !(name.equals("name") && RedditPosts.isPostName(value))) {
                    ranks.put(meaning.field(), meaning.rank());
                    values.put(meaning.field(), value);
                    keys.accept(meaning.field(), entry.getKey());
                }
            }
            titled |= name.equals("title");
            date = name.equals("date") ? entry.getValue().asText() : date;
            clock = name.equals("time") ? entry.getValue().asText() : clock;
        }
        for (Map.Entry<Field, JsonPath> path : paths.entrySet()) {
            String value = textOf(path.getKey(), path.getValue().in(post));
            if (value != null) {
                values.put(path.getKey(), value);
                keys.accept(path.getKey(), chosen.getOrDefault(path.getKey(), ""));
            }
        }
        if (date != null && clock != null && date.equals(values.get(Field.TIME))) {
            values.put(Field.TIME, Timestamps.join(date, clock));
            keys.accept(Field.TIME, "date + time");
        }
        String best = values.get(Field.TEXT);
        if (best != null && !paths.containsKey(Field.TEXT) && (titled || Drafts.filled(best) == null)) {
            Cells cells = cellsOf(post);
            values.put(Field.TEXT, RowTexts.of(cells, best));
            if (titled && best.equals(cells.get("body"))) {
                keys.accept(Field.TEXT, "title + body");
            } else if (best.equals(cells.get("title")) && cells.get("selftext") != null) {
                keys.accept(Field.TEXT, "title + selftext");
            }
        }
        return values;
    }
}
