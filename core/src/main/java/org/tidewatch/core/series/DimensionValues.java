package org.tidewatch.core.series;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that has values in the {@link Dimension#OPEN} dimensions: a post, or what is kept of one. */
public interface DimensionValues {
    @Nullable
    String split();

    /** Its values in every other open dimension. */
    List<DimensionValue> dimensions();

    default List<String> valuesIn(Dimension dimension) {
        if (dimension == Dimension.SPLIT) {
            return dimension.countedOf(Stream.ofNullable(split()).toList());
        }
        return dimension.countedOf(dimensions().stream()
                .filter(one -> one.isIn(dimension))
                .map(DimensionValue::value)
                .toList());
    }
}
