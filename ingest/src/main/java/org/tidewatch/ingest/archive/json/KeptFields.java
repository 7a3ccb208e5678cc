package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.KeptColumns;
import org.tidewatch.ingest.archive.draft.Numbers;

/** Reads {@link KeptColumns} from JSON. A list or an object is kept as its JSON. */
final class KeptFields {
    private final KeptColumns kept;
    private final List<JsonPath> paths;

    KeptFields(KeptColumns kept) {
        this.kept = kept;
        this.paths = kept.names().stream().map(JsonPath::new).toList();
    }

    /** The reader passes over unwanted keys at every depth, and a kept object must stay whole. */
    boolean needsEveryKey() {
        return !paths.isEmpty();
    }

    /** A path may start at the post or at the line that wraps it. */
    void note(JsonNode post, JsonNode line) {
        kept.note(place -> {
            JsonNode value = paths.get(place).in(post);
            return cellOf(value.isMissingNode() ? paths.get(place).in(line) : value);
        });
    }

    private static @Nullable String cellOf(JsonNode value) {
        if (value.isMissingNode()) {
            return null;
        }
        if (value.isBigDecimal()) {
            return Numbers.spelled(value.decimalValue());
        }
        return value.isContainerNode() ? value.toString() : value.asText("");
    }
}
