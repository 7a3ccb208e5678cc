package org.tidewatch.research.zeroshot;

import static org.tidewatch.research.ResearchSettings.LABEL;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/** The names of labels, and a sentence for each that would be true of a post that has it. */
public record Descriptions(List<String> names, List<String> sentences) {
    private static final String USUAL_SENTENCE = "This text is about %s.";

    static final String REST_SENTENCE = "None of the other descriptions is true of this text.";
    private static final Pattern REST = Pattern.compile(
            "others?|none|neither|rest|the_rest|(?:anything|something|everything)_else|else|misc|miscellaneous|unrelated|irrelevant|off_topic|none_of_(?:these|the_above)");

    /** The place of "other", or else of the first label whose name says that it catches the rest; or -1. */
    int rest() {
        return names.contains("other")
                ? names.indexOf("other")
                : IntStream.range(0, names.size())
                        .filter(label -> REST.matcher(names.get(label)).matches())
                        .findFirst()
                        .orElse(-1);
    }

    /** Each is {@code NAME=SENTENCE}, or only a subject, which is set in a usual sentence. */
    public static Descriptions parse(List<String> labels) {
        var names = new ArrayList<String>();
        var sentences = new ArrayList<String>();
        for (String label : labels) {
            String[] parts = label.split("=", 2);
            String name = Label.nameFor(parts[0]);
            String sentence = parts.length > 1
                    ? parts[1].strip()
                    : REST.matcher(name).matches() && !sentences.contains(REST_SENTENCE)
                            ? REST_SENTENCE
                            : USUAL_SENTENCE.formatted(parts[0].strip().replace('_', ' '));
            if (name.isEmpty() || sentence.isEmpty()) {
                throw new InvalidRequest(LABEL, "The label '" + label + "' must be NAME or NAME=DESCRIPTION.");
            }
            if (names.contains(name) || sentences.contains(sentence)) {
                throw new InvalidRequest(LABEL, "The label '" + label + "' repeats another's name or description.");
            }
            names.add(name);
            sentences.add(sentence);
        }
        return new Descriptions(List.copyOf(names), List.copyOf(sentences));
    }
}
