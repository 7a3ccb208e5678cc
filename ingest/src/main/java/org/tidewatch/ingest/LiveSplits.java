package org.tidewatch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;

/** Names the splits of live posts. A stream cannot be refused as a file can, so what would pass a limit counts as other. */
final class LiveSplits {

    static final String OTHER = "(other)";

    private final Set<String> known = new HashSet<>();

    /** These have series already, and keep them. */
    void resume(Collection<String> values) {
        known.addAll(values);
        known.removeAll(List.of(Splits.EMPTY, OTHER));
    }

    String nameOf(@Nullable String value) {
        if (value == null || value.equals(Splits.EMPTY)) {
            return Splits.EMPTY;
        }
        // These two would be taken for the whole and for a cohort.
        String name = value.equals(Slice.ANY) || Slice.isCohort(value) ? "(" + value + ")" : value;
        if (known.size() < Splits.MAX_VALUES
                && !name.equals(OTHER)
                && Dimension.isValue(name)
                && UTF_8.newEncoder().canEncode(name)) {
            known.add(name);
        }
        return known.contains(name) ? name : OTHER;
    }
}
