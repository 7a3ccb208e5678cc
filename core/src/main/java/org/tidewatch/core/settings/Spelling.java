package org.tidewatch.core.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses what a misspelt word was meant to be. */
final class Spelling {
    private Spelling() {}

    static String advice(String word, Collection<String> choices) {
        return nearest(word, choices)
                .map(Spelling::suggestion)
                .orElseGet(() -> "use one of: " + String.join(", ", choices));
    }

    static String suggestion(String word) {
        return "did you mean '" + word + "'?";
    }

    static Optional<String> nearest(String word, Collection<String> choices) {
        String typed = word.toLowerCase(Locale.ROOT);
        Comparator<String> byEdits = Comparator.comparingInt(choice -> edits(typed, choice));
        return choices.stream()
                .filter(choice -> edits(typed, choice) <= (choice.length() + 2) / 3 && choice.length() > 1)
                .min(byEdits.thenComparing(Comparator.naturalOrder()));
    }

    private static int edits(String typed, String choice) {
        return LevenshteinDistance.getDefaultInstance().apply(typed, choice.toLowerCase(Locale.ROOT));
    }
}
