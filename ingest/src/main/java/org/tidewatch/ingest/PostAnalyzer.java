package org.tidewatch.ingest;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.post.Article;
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

    /** A headline speaks only for its own address, so another link of the post does not lend it a site. */
    @Nullable
    Article articleOf(Item.RawPost post, List<String> addresses) {
        LinkCard card = post.card();
        if (post.repost() || (addresses.isEmpty() && card.equals(LinkCard.NONE))) {
            return null;
        }
        String site = Stream.concat(Stream.of(card.address()), addresses.stream())
                .filter(address -> !address.isEmpty())
                .limit(card.headline().isEmpty() ? Links.MOST : 1)
                .flatMap(address -> Links.newsSiteOf(address).stream())
                .findFirst()
                .orElse(null);
        if (card.headline().isEmpty()) {
            return site == null ? null : new Article(site, "", null);
        }
        Passage headline = Texts.passageOf(card.headline(), post.language(), wordRules, findsLanguages);
        return new Article(site, headline.text(), headline.language());
    }
}
