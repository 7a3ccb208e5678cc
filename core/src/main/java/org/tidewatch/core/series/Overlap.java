package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;

/** How many of the same posts, or of their authors, an earlier version counted, a later one, and both. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"before", "after", "both"})
public record Overlap(long before, long after, long both) {
    /** Those that only one of the versions counted. */
    public long changed() {
        return before + after - 2 * both;
    }

    /** The share that only one counted, of all that either did. One agreement is added, so that none of none is 0. */
    public double changedShare() {
        return changed() / (changed() + both + 1.0);
    }
}
