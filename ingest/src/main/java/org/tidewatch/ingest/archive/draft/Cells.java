package org.tidewatch.ingest.archive.draft;

import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.Table;

/** A table's row or a JSON object, for the rules that hold for both. */
public interface Cells {
    /** The value under a {@link Table#columnName}, or null if there is no such column. */
    @Nullable
    String get(String name);

    default boolean isFilled(String name) {
        return Drafts.filled(get(name)) != null;
    }
}
