package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.tidewatch.ingest.archive.Table;

/** A field that the user names, such as {@code place.country_code}. As for columns, letter case does not matter. */
final class JsonPath {
    private final String whole;
    private final List<String> steps;
    private final KeyMemo<String> names = new KeyMemo<>(Table::columnName);

    JsonPath(String path) {
        this.whole = Table.columnName(path);
        this.steps = Arrays.stream(path.split("\\.", -1)).map(Table::columnName).toList();
    }

    /** Whether a key of this {@link Table#columnName} may lie on the path. */
    boolean passes(String name) {
        return name.equals(whole) || steps.contains(name);
    }

    /** A null node if the path ends at a null or meets one. A list stands for its first element, unless one is numbered. */
    JsonNode in(JsonNode post) {
        JsonNode flat = child(post, whole);
        if (!flat.isMissingNode() || steps.size() == 1) {
            return flat;
        }
        JsonNode node = post;
        for (String step : steps) {
            if (node.isNull() || (node.isArray() && node.isEmpty())) {
                return NullNode.getInstance();
            }
            node = node.isArray() && NumberUtils.isDigits(step)
                    ? node.path(NumberUtils.toInt(step, -1))
                    : child(node.isArray() ? node.path(0) : node, step);
        }
        return node;
    }

    private JsonNode child(JsonNode parent, String name) {
        for (Map.Entry<String, JsonNode> entry : parent.properties()) {
            if (names.of(entry.getKey()).equals(name)) {
                return entry.getValue();
            }
        }
        return MissingNode.getInstance();
    }
}
