package org.tidewatch.core.signal;

import java.util.List;

/**
 * What a team wants to measure, from which Tidewatch makes a signal.
 *
 * @param guide tells coders how to decide
 * @param labels a dictionary has the one label {@code match}
 * @param meanings one for each label, in words
 * @param words those of a dictionary
 * @param query that of the topic whose posts it is about; empty for all posts
 */
public record Category(
        String name,
        Kind kind,
        String description,
        String guide,
        boolean exclusive,
        List<String> labels,
        List<String> meanings,
        List<String> words,
        String query)
        implements LabelSet {
    /** What the signal is made from. */
    public enum Kind {
        LABELS,
        DICTIONARY,
        ZERO_SHOT
    }

    public Category {
        labels = List.copyOf(labels);
        meanings = List.copyOf(meanings);
        words = List.copyOf(words);
    }

    @Override
    public String id() {
        return name;
    }

    public String meaningOf(String label) {
        return meanings.get(labels.indexOf(label));
    }

    /** Whether labels that were given for the other also answer this. Only the wording may differ. */
    public boolean asksTheSameAs(Category other) {
        return kind == other.kind
                && exclusive == other.exclusive
                && labels.equals(other.labels)
                && query.equals(other.query);
    }
}
