package org.tidewatch.core.series;

/** One of a post's values. It names its dimension by the id, because it is saved. */
public record DimensionValue(String dimension, String value) {
    public boolean isIn(Dimension kind) {
        return dimension.equals(kind.id());
    }
}
