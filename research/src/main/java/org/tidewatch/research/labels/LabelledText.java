package org.tidewatch.research.labels;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;

/**
 * A text with its labels, as they are spelled.
 *
 * @param line for messages
 * @param codings one list of labels, or one for each coder where they did not agree. The coders share the weight
 * @param weight how many posts it stands for
 * @param test whether it is set aside for testing a head
 * @param drawn null unless it comes from a sample of the Validate page
 * @param picked whether it was chosen for what it teaches, and not at random
 */
public record LabelledText(
        long line,
        Passage passage,
        List<List<String>> codings,
        double weight,
        boolean test,
        @Nullable Drawn drawn,
        boolean picked) {
    /**
     * What was recorded when the post was drawn.
     *
     * @param model the fingerprint of the model that scored it, or the version of a custom signal
     * @param decision the signals that this model gave it
     */
    public record Drawn(String stratum, String model, List<String> decision) {}

    public LabelledText(
            long line,
            Passage passage,
            List<List<String>> codings,
            double weight,
            boolean test,
            @Nullable Drawn drawn) {
        this(line, passage, codings, weight, test, drawn, false);
    }

    public LabelledText(long line, Passage passage, List<String> labels) {
        this(line, passage, List.of(labels), 1, false, null);
    }
}
