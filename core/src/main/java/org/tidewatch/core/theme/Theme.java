package org.tidewatch.core.theme;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Examples;
import org.tidewatch.core.explain.SampledPost;

/**
 * Posts of one period that are about one thing. At least ten authors wrote them, and a post is in one theme at most.
 *
 * @param id lasts from day to day
 * @param rank from 1: emerging themes by their concern and strength, and then the others by their authors
 * @param words the most telling first, each from ten authors. Some are phrases. A theme that rose in meaning alone may have none
 * @param authors where posts have no author, each distinct text counts as one
 * @param expectedAuthors how many its past would give at this period's volume; null if there is too little past
 * @param strength how far it stands above its past, roughly in standard deviations; 0 if it does not, or has no past
 * @param chance how many themes this strong a period with no news is expected to have; 1 with less than a week of past,
 *     and for a theme of no concern whose like the scope has every week
 * @param members in an order that has nothing to do with their content. They are personal data, and the rest is not
 */
public record Theme(
        String id,
        int rank,
        List<String> words,
        int posts,
        int authors,
        @Nullable Double expectedAuthors,
        boolean emerging,
        double strength,
        double chance,
        ThemeMix mix,
        List<ThemePost> members) {
    /** Enough for ten authors, also where three posts stand for one. */
    private static final int READ_FOR_EXAMPLES = 60;

    /** Whether it is an alert, if one period of this scope may have so many false ones on average. */
    public boolean isAlertAt(double falseAlarms) {
        return emerging && chance < 1 && chance <= falseAlarms;
    }

    /** Members to show, picked by chance alone. No two have the same author, or nearly the same text. */
    public List<ThemePost> examples(int most) {
        var voices = new HashSet<String>();
        var byId = new LinkedHashMap<String, ThemePost>();
        members.stream()
                .filter(post -> voices.add(Objects.requireNonNullElse(post.authorKey(), post.text())))
                .limit(READ_FOR_EXAMPLES)
                .forEach(post -> byId.put(post.id(), post));
        List<SampledPost> sample = byId.values().stream()
                .map(post -> new SampledPost(post.id(), "", post.authorKey(), post.text(), post.links(), 1))
                .toList();
        return Examples.amongMany(sample, most).stream()
                .map(post -> Objects.requireNonNull(byId.get(post.id())))
                .toList();
    }

    Theme ranked(int place) {
        return new Theme(id, place, words, posts, authors, expectedAuthors, emerging, strength, chance, mix, members);
    }
}
