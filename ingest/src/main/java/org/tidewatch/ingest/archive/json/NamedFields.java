package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.SettingFault;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;

/** Checks that the JSON fields that the user named exist, since a misspelt one would otherwise be read as empty. */
final class NamedFields {
    private static final int POSTS_TO_WAIT = 200_000;

    private final String source;
    private final Map<Field, String> names;
    private final Map<Field, JsonPath> paths = new EnumMap<>(Field.class);
    private final Set<Field> found = EnumSet.noneOf(Field.class);
    /** The fields that some post did not have at all. A null value does not count. */
    private final Set<Field> missed = EnumSet.noneOf(Field.class);

    private long posts;

    NamedFields(String source, ReadOptions options) {
        this.source = source;
        this.names = options.columns();
        names.forEach((field, name) -> paths.put(field, new JsonPath(name)));
    }

    /** Notes which named fields a post has, but for the split. */
    void note(JsonNode post) {
        for (Map.Entry<Field, JsonPath> path : paths.entrySet()) {
            if (path.getKey() != Field.SPLIT && !found.contains(path.getKey())) {
                valueOf(path.getKey(), path.getValue().in(post));
            }
        }
    }

    /** A post's split, whose path may start at the post or at the line that wraps it. */
    @Nullable
    String splitOf(JsonNode post, JsonNode line) {
        if (++posts == POSTS_TO_WAIT) {
            requireFound();
        }
        JsonPath path = paths.get(Field.SPLIT);
        if (path == null) {
            return null;
        }
        JsonNode value = path.in(post);
        return valueOf(Field.SPLIT, value.isMissingNode() ? path.in(line) : value);
    }

    void requireFound() {
        for (Field field : missed) {
            if (!found.contains(field)) {
                throw new SettingFault(
                        field.setting(),
                        "%s: %s names '%s', but %s has a value there; write a nested field as in place.country_code"
                                .formatted(
                                        source,
                                        field.setting(),
                                        names.get(field),
                                        posts == POSTS_TO_WAIT ? "none of the first 200,000 posts" : "no post"));
            }
        }
    }

    private @Nullable String valueOf(Field field, JsonNode node) {
        String value = JsonFields.textOf(field, node);
        if (value != null) {
            found.add(field);
        } else if (!node.isNull() && !(node.isArray() && node.isEmpty())) {
            missed.add(field);
        }
        return value;
    }
}
