package org.tidewatch.ingest;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.WordRules;

/** Masks a post's text, and finds its language and places, as one plan asks. That is most of ingest's work. Thread-safe. */
final class PostAnalyzer {
    /** {@code named} and {@code origin} are answers of {@link PlaceFinder}. */
    record Analysis(Passage passage, List<String> named, List<String> origin) {}

    private final WordRules wordRules;
    private final boolean findsLanguages;
    private final @Nullable PlaceFinder finder;

    PostAnalyzer(Plan plan) {
        PlaceSettings places = plan.placeSettings();
        wordRules = WordRules.withId(plan.wordRules());
        findsLanguages = plan.findsLanguages();
        finder = places == null ? null : new PlaceFinder(places);
    }

    Analysis of(Item.RawPost post) {
        Passage passage = Texts.passageOf(post.text(), post.language(), wordRules, findsLanguages);
        return finder == null
                ? new Analysis(passage, List.of(), List.of())
                : new Analysis(
                        passage,
                        finder.namedIn(passage.text(), passage.language()),
                        post.whereabouts().resolvedBy(finder, passage.language()));
    }
}
