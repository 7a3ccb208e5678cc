package org.tidewatch.web.signals;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.BadRequestResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.table.WordList;
import org.tidewatch.core.topic.Words;
import org.tidewatch.research.categories.CategorySignals;
import org.tidewatch.web.http.FieldNames;

/**
 * A category as the API takes and gives it.
 *
 * @param exclusive whether every post gets exactly one label
 * @param query that of a topic, which limits the signal to its posts
 */
record Definition(
        Category.Kind kind,
        @Nullable String description,
        @Nullable String guide,
        @Nullable Boolean exclusive,
        @Nullable List<Label> labels,
        @Nullable List<String> words,
        @Nullable String query) {
    /** Each has a digit's key at the desk. */
    private static final int MOST_LABELS = 9;

    private static final int MOST_WORDS = 500;
    private static final int LONGEST_MEANING = 300;
    private static final int LONGEST_GUIDE = 4_000;

    record Label(String name, @Nullable String meaning) {}

    static Definition of(Category category) {
        return new Definition(
                category.kind(),
                category.description(),
                category.guide(),
                category.exclusive(),
                IntStream.range(0, category.labels().size())
                        .mapToObj(i -> new Label(
                                category.labels().get(i), category.meanings().get(i)))
                        .toList(),
                category.words(),
                category.query());
    }

    /** Refuses one from which no signal could be made. */
    Category named(String name) {
        try {
            Category category = kind == Category.Kind.DICTIONARY ? ofWords(name) : ofLabels(name);
            CategorySignals.check(category);
            return category;
        } catch (TidewatchException e) {
            throw new BadRequestResponse(FieldNames.in(String.valueOf(e.getMessage())));
        }
    }

    private Category ofWords(String name) {
        List<String> cleaned = WordList.distinct(requireNonNullElse(words, List.<String>of()).stream()
                .map(word -> WordList.cleaned(word, "Words"))
                .filter(word -> !word.isEmpty())
                .toList());
        require(!cleaned.isEmpty() && cleaned.size() <= MOST_WORDS, "Give 1 to " + MOST_WORDS + " words or phrases.");
        cleaned.forEach(
                word -> require(!Words.of(word).isEmpty(), "'" + word + "' has no letter or digit to look for."));
        return new Category(
                name, kind, line(description), "", false, List.of("match"), List.of(""), cleaned, queryOrEmpty());
    }

    private Category ofLabels(String name) {
        List<Label> given = requireNonNullElse(labels, List.of());
        boolean oneEach = Boolean.TRUE.equals(exclusive);
        require(!given.isEmpty() && given.size() <= MOST_LABELS, "Give 1 to " + MOST_LABELS + " labels.");
        require(!oneEach || given.size() > 1, "If every post gets exactly one label, there must be at least two.");
        var names = new ArrayList<String>();
        for (Label label : given) {
            String own = CategorySignals.labelNameFor(label.name());
            require(!own.isEmpty(), "A label's name needs a letter or a digit.");
            require(!names.contains(own), "Two labels have the name '" + own + "'.");
            require(!own.equals("none"), "'none' stands for a post with no label. Call this label 'other'.");
            require(
                    line(label.meaning()).length() <= LONGEST_MEANING,
                    "A label's meaning has at most " + LONGEST_MEANING + " characters.");
            names.add(own);
        }
        String rules = requireNonNullElse(guide, "").strip();
        require(rules.length() <= LONGEST_GUIDE, "The guide has at most " + LONGEST_GUIDE + " characters.");
        List<String> meanings =
                given.stream().map(label -> line(label.meaning())).toList();
        return new Category(name, kind, line(description), rules, oneEach, names, meanings, List.of(), queryOrEmpty());
    }

    private String queryOrEmpty() {
        return query == null || query.isBlank() ? "" : query;
    }

    private static String line(@Nullable String text) {
        return requireNonNullElse(text, "").replaceAll("[\\s\\p{Cc}]+", " ").strip();
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new BadRequestResponse(fault);
        }
    }
}
