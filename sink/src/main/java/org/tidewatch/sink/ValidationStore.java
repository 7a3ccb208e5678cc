package org.tidewatch.sink;

import org.tidewatch.sink.correction.LabelTables;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.ValidationSamples;

/** Samples of posts, and the labels that people gave them. */
public interface ValidationStore {
    ValidationSamples validation();

    Labels labels();

    LabelTables labelTables();
}
