package org.tidewatch.core.signal;

import java.util.List;
import java.util.Locale;

/** A question that a model answers about each post. */
public enum Task implements LabelSet {
    TOXICITY(false, "toxic", "insult", "obscene", "threat", "identity_attack"),
    EMOTION(false, "sadness", "anger", "fear", "affection", "happiness"),
    SENTIMENT(true, "negative", "neutral", "positive"),
    SUICIDE(true, "ideation", "coping", "awareness", "prevention", "case", "other", "off_topic");

    private final boolean exclusive;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> labels;

    Task(boolean exclusive, String... labels) {
        this.exclusive = exclusive;
        this.labels = List.of(labels);
    }

    @Override
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean exclusive() {
        return exclusive;
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    /** With {@code suicide.related}. */
    @Override
    public List<String> signals() {
        return Measures.SIGNALS.stream()
                .filter(signal -> Measures.denominatorOf(signal).equals(id()))
                .toList();
    }
}
