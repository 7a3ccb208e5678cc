package org.tidewatch.research.users.views;

import java.util.List;

/** The most probable words of one of LDA's topics, of those that may be shown. */
public record Topic(List<Word> words) {
    public record Word(String word, double weight) {}
}
