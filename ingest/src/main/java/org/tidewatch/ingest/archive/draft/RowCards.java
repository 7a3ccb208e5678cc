package org.tidewatch.ingest.archive.draft;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.tidewatch.ingest.LinkCard;

/** Finds the headline and address of a row's link, under their usual names. */
public final class RowCards {
    private static final List<String> HEADLINES =
            List.of("headline", "link_title", "link_text", "url_title", "card_title", "article_title");
    private static final List<String> ADDRESSES = List.of(
            "final_link",
            "unwound_url",
            "expanded_url",
            "link_url",
            "card_url",
            "article_url",
            "url_overridden_by_dest");

    /** These may be the post's own address, except beside a headline or on Reddit, whose titles are text already. */
    private static final List<String> DOUBTFUL_ADDRESSES = List.of("link", "url");

    private static final String ON_REDDIT = "subreddit";

    /** A row with none of these has no card. */
    public static final List<String> SIGNS = Stream.of(HEADLINES, ADDRESSES, List.of(ON_REDDIT))
            .flatMap(List::stream)
            .toList();

    /** Every name that is read here. */
    public static final List<String> NAMES =
            Stream.concat(SIGNS.stream(), DOUBTFUL_ADDRESSES.stream()).toList();

    private RowCards() {}

    public static LinkCard of(Cells cells) {
        String headline = first(cells, HEADLINES);
        String address = first(cells, ADDRESSES);
        if (address.isEmpty() && (!headline.isEmpty() || cells.isFilled(ON_REDDIT))) {
            address = first(cells, DOUBTFUL_ADDRESSES);
        }
        return new LinkCard(address, headline);
    }

    private static String first(Cells cells, List<String> names) {
        return Objects.requireNonNullElse(cells.firstFilled(names), "");
    }
}
