package org.tidewatch.research.steering;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.labels.LabelSource;
import org.tidewatch.scorer.custom.CustomSignal;

/** What a text can be steered toward or away from. */
public sealed interface Subject {
    /** For messages and results. */
    String name();

    /**
     * A signal, named {@code task.label}.
     *
     * @param file null for a built-in one
     */
    record Signal(String name, @Nullable CustomSignal file) implements Subject {}

    /**
     * A label of a table.
     *
     * @param label null where the table has only one
     */
    record Table(String name, LabelSource texts, @Nullable String label) implements Subject {}

    record Words(String name, List<String> words) implements Subject {}
}
