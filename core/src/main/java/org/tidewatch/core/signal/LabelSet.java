package org.tidewatch.core.signal;

import java.util.List;

/** What a built-in {@link Task}, a {@link CustomTask} and a {@link Category} have in common: a question, and its possible answers. */
public sealed interface LabelSet permits Task, CustomTask, Category {
    /** What its signals' names begin with, and the name of their denominator. */
    String id();

    /** Whether a post has exactly one of the labels, rather than any number of them. */
    boolean exclusive();

    List<String> labels();

    default String signal(String label) {
        return id() + "." + label;
    }

    default List<String> signals() {
        return labels().stream().map(this::signal).toList();
    }
}
