package org.tidewatch.core.theme;

import java.util.Objects;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.time.Bucket;

/** Makes alerts of strong emerging themes. In place of a signal, such an alert has {@code theme.} and the theme's id. */
public final class ThemeAlerts {
    public static final String PREFIX = "theme.";

    /** What the signal of a theme's alert matches, in Java and in PostgreSQL. */
    public static final String SIGNAL = "^theme[.]" + FoundTheme.ID + "$";

    private static final Pattern SIGNALS = Pattern.compile(SIGNAL);

    /** Like that of places, it comes out of what the series leave unused, as their alerts fall together into episodes. */
    private static final double SHARE_OF_BUDGET = 0.15;

    private static final double DAYS_IN_MONTH = 30;

    /** A live day is judged again and again while it lasts. A replay is held to the same bound. */
    private static final double LOOKS = 2;

    private static final double STRENGTH_AT_95 = 1.96;
    private static final double MOST_SPREAD = 100;

    private ThemeAlerts() {}

    /** The false alerts that one topic's themes may have on a day, given the data set's budget for a month. */
    public static double shareOf(double falseAlarms, int topics) {
        return falseAlarms * SHARE_OF_BUDGET / DAYS_IN_MONTH / topics / LOOKS;
    }

    /** The id of the theme that an alert is about, if it is about one. */
    public static Optional<String> themeIn(String signal) {
        return SIGNALS.matcher(signal).matches() ? Optional.of(signal.substring(PREFIX.length())) : Optional.empty();
    }

    /** For an emerging theme. Its {@code upper} is the most authors with which it would not be emerging. */
    static Alert of(FoundTheme found, Theme theme, Bucket day) {
        double expected = Math.max(Objects.requireNonNullElse(theme.expectedAuthors(), 0.0), Double.MIN_NORMAL);
        int seen = theme.authors();
        // A theme does not tell how much it usually varies, but its strength does.
        double spread = lastWhere(
                1e-6, MOST_SPREAD, guess -> new Usual(expected, guess, false).strengthOf(seen) >= theme.strength());
        var usual = new Usual(expected, spread, false);
        double scale = (double) found.authors() / seen;
        double high = Math.ceil(lastWhere(expected, seen, voices -> usual.strengthOf(voices) < STRENGTH_AT_95));
        double upper =
                Math.floor(lastWhere(expected, seen - 1, voices -> usual.strengthOf(voices) < StoryJudge.EMERGING));
        return new Alert(
                PREFIX + found.id(),
                day,
                theme.members().stream().allMatch(post -> post.authorKey() == null)
                        ? Alert.Unit.POSTS
                        : Alert.Unit.AUTHORS,
                found.authors(),
                scale * expected,
                scale * Math.max(0, Math.floor(2 * expected - high)),
                scale * high,
                scale * upper,
                theme.strength());
    }

    /** For a test that holds up to some value, and not above it. */
    private static double lastWhere(double least, double most, DoublePredicate holds) {
        double low = least;
        double high = most;
        for (int step = 0; step < 50; step++) {
            double middle = (low + high) / 2;
            if (holds.test(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
