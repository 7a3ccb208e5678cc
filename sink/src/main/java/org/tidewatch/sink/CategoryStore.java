package org.tidewatch.sink;

import org.tidewatch.sink.categories.AddedSignals;
import org.tidewatch.sink.categories.Categories;
import org.tidewatch.sink.evidence.CategorySamples;
import org.tidewatch.sink.evidence.Labels;

/** The team's own signals, and the samples and labels that they are made from. */
public interface CategoryStore {
    Categories categories();

    CategorySamples categorySamples();

    AddedSignals addedSignals();

    Labels labels();
}
