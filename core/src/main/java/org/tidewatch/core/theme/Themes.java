package org.tidewatch.core.theme;

import java.util.List;

/**
 * The themes of one period in one scope, which is {@code all} or a topic. The result does not depend on the order of the posts.
 * Time and memory grow in proportion to them. Calls share nothing, so scopes may be worked on side by side.
 *
 * @param themes by their rank
 * @param judged whether there was enough past for a theme to be emerging
 * @param history for the next call. After an hour or a part of a day it differs only in knowing that period's ids
 */
public record Themes(List<Theme> themes, boolean judged, ThemeHistory history) {
    /** How many earlier days it takes before a theme can be emerging. */
    public static final int LEAST_DAYS = 3;

    /**
     * Finds and judges them.
     *
     * @param posts all of the scope's posts in the period, with distinct ids and without reposts
     * @param history of the same scope, and of earlier days only
     */
    public static Themes find(ThemePeriod period, List<ThemePost> posts, ThemeHistory history) {
        return new ThemeSearch(period, posts, history, LEAST_DAYS).run();
    }

    public List<Theme> emerging() {
        return themes.stream().filter(Theme::emerging).toList();
    }
}
