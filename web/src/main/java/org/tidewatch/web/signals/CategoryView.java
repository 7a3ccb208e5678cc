package org.tidewatch.web.signals;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.sink.categories.Categories;

/**
 * A category with its signal.
 *
 * @param report null until the signal is made
 * @param counting null unless the data set is asked to count it
 */
record CategoryView(
        String name,
        Definition definition,
        @Nullable SignalReport report,
        @Nullable Counting counting) {
    static CategoryView of(Categories.Stored stored, List<Counting> counted) {
        String name = stored.category().name();
        return new CategoryView(
                name,
                Definition.of(stored.category()),
                stored.report(),
                counted.stream()
                        .filter(one -> one.name().equals(name))
                        .findFirst()
                        .orElse(null));
    }
}
