package org.tidewatch.ingest.archive.draft;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.Table;

/** A table's row or a JSON object, for the rules that hold for both. */
public interface Cells {
    /** The value under a {@link Table#columnName} or a dotted path, or null if there is no such column. */
    @Nullable
    String get(String name);

    /** The first of these cells that is filled; empty if none is, and null if the row has none of them. */
    default @Nullable String firstFilled(List<String> names) {
        String found = null;
        for (String name : names) {
            String cell = get(name);
            if (Drafts.filled(cell) != null) {
                return cell;
            }
            found = cell == null ? found : "";
        }
        return found;
    }

    default boolean isFilled(String name) {
        return Drafts.filled(get(name)) != null;
    }
}
