package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.ingest.archive.Field;

/** Finds the list of posts in an API's page or an export, which may have a title, a time and an id of its own. */
final class JsonPages {
    private static final List<String> LISTS = List.of("""
            data statuses posts tweets results items records comments submissions messages feed orderedItems""".split("\\s+"));
    /** The lists that CrowdTangle and Telegram keep one level down. */
    private static final List<String> NESTED_LISTS = List.of("/result/posts", "/chats/list", "/left_chats/list");

    /** An export has a whole chat or account in one of these lists, after its {@code type}. */
    private static final Set<String> LONG_LISTS = Set.of("messages", "orderedItems");
    /** Telegram's types of chat that hold direct messages. */
    private static final Set<String> DIRECT_CHATS = Set.of("personal_chat", "saved_messages", "bot_chat");

    /** Every key that is read here. */
    static final Set<String> KEYS = Stream.concat(
                    LISTS.stream(), Stream.of("result", "chats", "left_chats", "list", "type"))
            .collect(Collectors.toUnmodifiableSet());

    private final JsonFields names;

    JsonPages(JsonFields names) {
        this.names = names;
    }

    /** Whether the list under this key is too long to hold, judged from the part of its object that came before. */
    boolean isLongList(JsonNode before, String key) {
        return LONG_LISTS.contains(key) && before.has("type") && !isPostLike(before);
    }

    /** Whether this is what remains of a page whose long list was given element by element. */
    boolean wasGiven(JsonNode page) {
        return LONG_LISTS.stream().anyMatch(key -> isEmptyList(page.path(key)) && isLongList(page, key));
    }

    static boolean isPrivate(JsonNode page) {
        return DIRECT_CHATS.contains(page.path("type").asText());
    }

    /** Whether this is a page with no post, such as the last of a search. */
    boolean isEmpty(JsonNode json) {
        return !isPostLike(json)
                && LISTS.stream().anyMatch(key -> !key.equals("comments") && isEmptyList(json.path(key)));
    }

    /** The list of posts, if this is a page. {@code fields} are those of the page itself. */
    Optional<JsonNode> listIn(JsonNode json, Map<Field, String> fields) {
        boolean timed = fields.containsKey(Field.TIME);
        boolean postLike = timed || fields.containsKey(Field.TEXT);
        boolean identified = postLike && fields.containsKey(Field.ID);
        for (String key : LISTS) {
            JsonNode list = json.path(key);
            // An object with comments, and a text or a time, is itself a post.
            boolean listed = list.path(0).isObject() && !(postLike && key.equals("comments"));
            if (listed && (!(timed || identified) || list.valueStream().anyMatch(each -> isDated(each, identified)))) {
                return Optional.of(list);
            }
        }
        return Optional.empty();
    }

    static List<JsonNode> nestedListsIn(JsonNode json) {
        return NESTED_LISTS.stream().map(json::at).filter(JsonNode::isArray).toList();
    }

    private static boolean isEmptyList(JsonNode node) {
        return node.isArray() && node.isEmpty();
    }

    private boolean isPostLike(JsonNode json) {
        Map<Field, String> fields = names.of(json);
        return fields.containsKey(Field.TIME) || fields.containsKey(Field.TEXT);
    }

    private boolean isDated(JsonNode element, boolean needsText) {
        Map<Field, String> fields = names.of(element);
        return fields.containsKey(Field.TIME) && (!needsText || fields.containsKey(Field.TEXT));
    }
}
