package org.tidewatch.core.signal;

import java.util.List;
import java.util.Locale;

/** A question that a model answers about each post. */
public enum Task implements LabelSet {
    TOXICITY(false, "toxic", "insult", "obscene", "threat", "identity_attack"),
    EMOTION(false, "sadness", "anger", "fear", "affection", "happiness"),
    SENTIMENT(true, "negative", "neutral", "positive"),
    SUICIDE(true, "ideation", "coping", "awareness", "prevention", "case", "other", "off_topic"),
    /** Asked only of {@code suicide.related} posts, and answered by the suicide task's model if it can. */
    REPORTING(false, "method", "sensational", "help");

    /** The tasks that are asked of every post, and for which a user may choose a model. */
    public static final List<Task> PRIMARY = List.of(TOXICITY, EMOTION, SENTIMENT, SUICIDE);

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

    /** Whether a measure says something of suicide, and so must never be tied to a person. */
    public static boolean concernsSuicide(String measure) {
        return measure.startsWith(SUICIDE.id()) || measure.startsWith(REPORTING.id());
    }

    /** With {@code suicide.related}. */
    @Override
    public List<String> signals() {
        return Measures.SIGNALS.stream()
                .filter(signal -> Measures.denominatorOf(signal).equals(id()))
                .toList();
    }
}
