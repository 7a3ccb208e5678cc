package org.tidewatch.research.zeroshot;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/** The names of labels, and a sentence for each that would be true of a post that has it. */
public record Descriptions(List<String> names, List<String> sentences) {
    private static final String USUAL_SENTENCE = "This text is about %s.";

    /** Each is {@code NAME=SENTENCE}, or only a subject, which is set in a usual sentence. */
    public static Descriptions parse(List<String> labels) {
        var names = new ArrayList<String>();
        var sentences = new ArrayList<String>();
        for (String label : labels) {
            String[] parts = label.split("=", 2);
            String name = Label.nameFor(parts[0]);
            String sentence = parts.length > 1
                    ? parts[1].strip()
                    : USUAL_SENTENCE.formatted(parts[0].strip().replace('_', ' '));
            if (name.isEmpty() || sentence.isEmpty()) {
                throw new TidewatchException("The label '" + label + "' must be NAME or NAME=DESCRIPTION.");
            }
            if (names.contains(name) || sentences.contains(sentence)) {
                throw new TidewatchException("The label '" + label + "' repeats another's name or description.");
            }
            names.add(name);
            sentences.add(sentence);
        }
        return new Descriptions(List.copyOf(names), List.copyOf(sentences));
    }
}
