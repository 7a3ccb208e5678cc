package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Whereabouts;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.OriginParts;
import org.tidewatch.ingest.archive.draft.OriginParts.Part;

/** Finds where a JSON post comes from: in a tweet's geotag or its author's profile, or in plain fields. Not thread-safe. */
public final class JsonOrigins {
    /** A key, with the part that its value is and the keys that may follow it. */
    private static final class Step {
        @Nullable
        Part part;

        int rank;
        final Map<String, Step> next = new HashMap<>();

        Step to(String name) {
            return next.computeIfAbsent(name, unused -> new Step());
        }
    }

    private static final Step USUAL = new Step();
    private static final Set<String> KEYS = new HashSet<>(Set.of("places", "place_id"));

    static {
        for (Part part : Part.values()) {
            part.names()
                    .forEach(name -> addPaths(USUAL, name, part, part.names().indexOf(name)));
        }
    }

    private final Map<Part, JsonPath> named = new EnumMap<>(Part.class);
    private final KeyMemo<String> names = new KeyMemo<>(Table::columnName);

    /** {@code columns} are those that the user named. */
    public JsonOrigins(Map<Field, String> columns) {
        OriginParts.namedIn(columns).forEach((part, path) -> named.put(part, new JsonPath(path)));
    }

    /** Whether this class may look at a key of its own accord. */
    static boolean reads(String key) {
        return KEYS.contains(Table.columnName(key));
    }

    /** {@code response} is what wraps the post, where X's API keeps its place and its author. */
    public Whereabouts of(JsonNode post, JsonNode response) {
        var parts = new OriginParts();
        if (named.isEmpty()) {
            gather(post, USUAL, parts);
            JsonNode includes = response.path("includes");
            gather(withId(includes.path("places"), post.path("geo").path("place_id")), USUAL.to("geo"), parts);
            gather(withId(includes.path("users"), post.path("author_id")), USUAL.to("author"), parts);
        }
        named.forEach((part, path) ->
                put(path.in(post).isArray() && part == Part.REGION ? Part.GEO_JSON : part, 0, path.in(post), parts));
        return parts.whereabouts();
    }

    /** A collector's own {@code location} is a statement, and may be a code. */
    public Whereabouts ofPushed(JsonNode post) {
        Whereabouts found = of(post, post);
        String location = Drafts.filled(post.path("location").textValue());
        if (location == null) {
            return found;
        }
        List<String> stated =
                Stream.concat(found.stated().stream(), Stream.of(location)).toList();
        return new Whereabouts(found.country(), found.point(), stated, found.centre(), found.profile());
    }

    /** The dotted paths of the usual fields that a post has, filled or not. None if the user named others. */
    List<String> usualPathsIn(JsonNode post) {
        return named.isEmpty() ? pathsIn(post, USUAL).toList() : List.of();
    }

    private Stream<String> pathsIn(JsonNode object, Step from) {
        return object.properties().stream().flatMap(entry -> {
            Step step = from.next.get(names.of(entry.getKey()));
            if (step != null && entry.getValue().isObject()) {
                return pathsIn(entry.getValue(), step).map(rest -> entry.getKey() + "." + rest);
            }
            return step != null && step.part != null ? Stream.of(entry.getKey()) : Stream.empty();
        });
    }

    private void gather(JsonNode object, Step from, OriginParts parts) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            Step step = from.next.get(names.of(entry.getKey()));
            if (step != null && entry.getValue().isObject()) {
                gather(entry.getValue(), step, parts);
            } else if (step != null && step.part != null) {
                put(step.part, step.rank, entry.getValue(), parts);
            }
        }
    }

    /** A list of two numbers is in GeoJSON's order, and a text is in the usual one. */
    private static void put(Part part, int rank, JsonNode value, OriginParts parts) {
        if (value.isArray() && (part == Part.GEO_JSON || part == Part.BOX || part == Part.PAIR)) {
            parts.put(part, rank, value.toString());
        } else if (value.isValueNode() && !value.isNull()) {
            parts.put(part == Part.GEO_JSON && !value.asText().contains("[") ? Part.PAIR : part, rank, value.asText());
        }
    }

    private static JsonNode withId(JsonNode list, JsonNode id) {
        for (JsonNode one : list) {
            if (id.isValueNode() && one.path("id").equals(id)) {
                return one;
            }
        }
        return MissingNode.getInstance();
    }

    /** Any underscore of a name may stand for a step into an object. */
    private static void addPaths(Step from, String name, Part part, int rank) {
        KEYS.add(name);
        from.to(name).part = part;
        from.to(name).rank = rank;
        for (int at = name.indexOf('_'); at > 0; at = name.indexOf('_', at + 1)) {
            KEYS.add(name.substring(0, at));
            addPaths(from.to(name.substring(0, at)), name.substring(at + 1), part, rank);
        }
    }
}
