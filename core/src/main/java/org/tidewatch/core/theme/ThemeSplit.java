package org.tidewatch.core.theme;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.report.Disclosure;

/**
 * What a rise is made of.
 *
 * @param posts how many were read
 * @param stories the themes that are much commoner than in the usual posts, the largest first. Their ids mean nothing elsewhere
 */
public record ThemeSplit(Kind kind, int posts, List<Theme> stories) {
    private static final double LEAST_STRENGTH = 4.5;
    private static final LocalDate ANY_DATE = LocalDate.EPOCH;

    public enum Kind {
        /** One story holds at least half of the added posts. */
        ONE_STORY,
        /** Stories together do. */
        SEVERAL_STORIES,
        /** Further copies of a text, and the many posts of a few accounts, do. */
        REPEATED,
        SEPARATE_POSTS,
        /** The rise or the usual posts have fewer than ten authors, so a story could not have been found. */
        TOO_FEW
    }

    /**
     * Compares a rise with what came before it.
     *
     * @param rise the posts of an alert's day or hour
     * @param usual posts of the same series from earlier days
     * @param usualPart the part of the rise's posts that was expected anyway, from 0 to 1
     */
    public static ThemeSplit of(List<ThemePost> rise, List<ThemePost> usual, double usualPart) {
        ThemePeriod before = ThemePeriod.day(ANY_DATE, ZoneOffset.UTC);
        List<ThemePost> read = withText(rise);
        var added = new PeriodPosts(read, before);
        double half = read.size() * (1 - usualPart) / 2;
        boolean repeated = read.size() - added.volume() >= Math.max(half, Disclosure.LEAST);
        if (!areMany(added) || !areMany(new PeriodPosts(withText(usual), before))) {
            return new ThemeSplit(repeated ? Kind.REPEATED : Kind.TOO_FEW, read.size(), List.of());
        }
        ThemeHistory history =
                Themes.find(before, withText(usual), ThemeHistory.EMPTY).history();
        List<Theme> stories = new ThemeSearch(ThemePeriod.day(ANY_DATE.plusDays(1), ZoneOffset.UTC), read, history, 1)
                .run().themes().stream()
                        .filter(theme -> theme.strength() >= LEAST_STRENGTH)
                        .sorted(Comparator.comparingInt(theme -> -theme.posts()))
                        .toList();
        Kind kind = stories.isEmpty() || stories.stream().mapToInt(Theme::posts).sum() < half
                ? (repeated ? Kind.REPEATED : Kind.SEPARATE_POSTS)
                : stories.get(0).posts() >= half ? Kind.ONE_STORY : Kind.SEVERAL_STORIES;
        return new ThemeSplit(kind, read.size(), stories);
    }

    private static List<ThemePost> withText(List<ThemePost> posts) {
        return posts.stream().filter(post -> !post.text().isEmpty()).toList();
    }

    private static boolean areMany(PeriodPosts posts) {
        return posts.areMany(IntStream.range(0, posts.size()).toArray());
    }
}
