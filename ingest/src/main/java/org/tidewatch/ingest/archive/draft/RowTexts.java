package org.tidewatch.ingest.archive.draft;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Field;

/** Puts a row's text together from the usual columns, when the user has named none. */
public final class RowTexts {
    static final List<String> COMMENTS = List.of("comment_text", "comment");

    /** A row that has one of these answers a post, and its title is that post's. */
    private static final List<String> OF_ANSWERS = Stream.concat(
                    COMMENTS.stream(), Stream.of("comment_id", "parent_id", "link_id"))
            .toList();

    private static final List<String> BODIES = Field.TEXT.namesOr(null).stream()
            .filter(name -> !name.equals("title"))
            .toList();

    /** Every name that is read here. */
    public static final List<String> NAMES = Stream.of(BODIES, OF_ANSWERS, List.of("title", "selftext"))
            .flatMap(List::stream)
            .distinct()
            .toList();

    private RowTexts() {}

    /** The first usual column that is filled, with its title if it is a body; failing that, {@code best} as it is. */
    public static String of(Cells cells, String best) {
        boolean titled = hasOwnTitle(cells);
        String title = Objects.requireNonNullElse(cells.get("title"), "");
        for (String name : BODIES) {
            String text = cells.get(name);
            if (text != null && Drafts.filled(text) != null) {
                return titled && (name.equals("body") || Texts.isPlaceholder(text))
                        ? RedditPosts.joined(title, text)
                        : text;
            }
        }
        String selftext = Objects.requireNonNullElse(cells.get("selftext"), "");
        return titled ? RedditPosts.joined(title, selftext) : cells.isFilled("selftext") ? selftext : best;
    }

    private static boolean hasOwnTitle(Cells cells) {
        // Tables that mix Reddit's submissions with comments give the latter this title.
        return cells.isFilled("title")
                && !"Comment".equals(cells.get("title"))
                && OF_ANSWERS.stream().noneMatch(cells::isFilled);
    }
}
