package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.coordination.CoordinationCheck;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/** Finds one topic's themes on one day, and gives all that is stored of them. Live runs and replays both use it. */
public final class ThemeDay {

    /** So many of an emerging theme's posts are looked at closely, and kept track of for its alert. */
    private static final int MOST_OF_EMERGING = 1_000;

    private static final int MOST_OF_OTHERS = 100;
    private static final int OTHER_POSTS_FOR_EACH = 2;

    /**
     * Some of a theme's posts. Their ids are personal data.
     *
     * @param weight how many of its posts in the evidence each stands for
     */
    public record Members(String theme, List<String> posts, double weight) {}

    private final ThemePeriod period;
    private final Calendar calendar;
    private final Bucket bucket;
    private final DayPosts posts;
    private final double share;
    private final ThemeHistory earlier;
    private final Themes found;

    /** {@code share} is the chance that a post of the day is among these. */
    public ThemeDay(ThemePeriod period, List<EmbeddedPost> posts, double share, ThemeHistory earlier) {
        this.period = period;
        this.calendar = new Calendar(period.zone());
        this.bucket = calendar.bucketOf(Grain.DAY, calendar.startOf(period.date()));
        this.posts = new DayPosts(posts);
        this.share = share;
        this.earlier = earlier;
        this.found = Themes.find(period, this.posts.all(), earlier);
    }

    /** For the next call, on this day or a later one. */
    public ThemeHistory history() {
        return found.history();
    }

    /** As {@link #inFull}, in half the time: with no queries, and with findings on coordination only for emerging themes. */
    public FoundPeriod inBrief(List<CheckedPost> dayBefore, UnaryOperator<Set<String>> returning) {
        List<CheckedPost> background = found.emerging().isEmpty() ? List.of() : backgroundOf(dayBefore, returning);
        return periodOf(
                bucket,
                found,
                posts.all().size(),
                found.themes().parallelStream()
                        .map(theme -> summaryOf(
                                theme,
                                idOf(theme),
                                null,
                                theme.emerging() ? coordinationOf(theme, background, returning) : null))
                        .toList());
    }

    /**
     * With queries and findings on coordination.
     *
     * @param dayBefore a random part of that day's posts, by which usual wordings are known
     * @param returning picks, from some authors' keys, those who were seen lately
     */
    public FoundPeriod inFull(List<CheckedPost> dayBefore, UnaryOperator<Set<String>> returning) {
        List<CheckedPost> background = backgroundOf(dayBefore, returning);
        return periodOf(
                bucket,
                found,
                posts.all().size(),
                found.themes().stream()
                        .map(theme -> summaryOf(
                                theme, idOf(theme), queryOf(theme), coordinationOf(theme, background, returning)))
                        .toList());
    }

    /** A random part of its posts, for the next day's findings on coordination. */
    public List<CheckedPost> sample() {
        return posts.toCheck(posts.all(), MOST_OF_EMERGING, share);
    }

    /**
     * The hours that have enough posts for a theme. One of their themes has the id of the day's theme that holds most of it.
     *
     * @param wanted is given an hour, and about how many posts it has
     */
    public List<FoundPeriod> hours(BiPredicate<Bucket, Long> wanted) {
        var themeOfPost = new HashMap<String, String>();
        found.themes().forEach(theme -> theme.members().forEach(post -> themeOfPost.put(post.id(), idOf(theme))));
        Map<Bucket, List<ThemePost>> byHour = new TreeMap<>(Comparator.comparingLong(Bucket::start));
        posts.all()
                .forEach(post -> byHour.computeIfAbsent(
                                calendar.bucketOf(Grain.HOUR, post.time()), unused -> new ArrayList<>())
                        .add(post));
        var hours = new ArrayList<FoundPeriod>();
        byHour.forEach((hour, ofHour) -> {
            if (ofHour.size() >= Disclosure.LEAST && wanted.test(hour, Math.round(ofHour.size() / share))) {
                Themes themes = Themes.find(ThemePeriod.partOf(period.date(), period.zone()), ofHour, earlier);
                var given = new HashSet<String>();
                var summaries = new ArrayList<FoundTheme>();
                for (Theme theme : themes.themes()) {
                    summaries.add(summaryOf(theme, idInHour(theme, themeOfPost, given), null, null));
                }
                hours.add(periodOf(hour, themes, ofHour.size(), summaries));
            }
        });
        return hours;
    }

    /** Those of its strong emerging themes, within the false alarms that {@link ThemeAlerts#shareOf} allows. */
    public List<Alert> alerts(double falseAlarms) {
        return found.themes().stream()
                .filter(theme -> theme.isAlertAt(falseAlarms))
                .map(theme -> ThemeAlerts.of(summaryOf(theme, idOf(theme), null, null), theme, bucket))
                .toList();
    }

    /** For each theme, a random part of those of its posts that are held as evidence. */
    public List<Members> members(Predicate<String> held) {
        return membersOf(found.themes(), held);
    }

    /** For the theme of each of these alerts, a random part of all its posts. */
    public List<Members> membersOf(List<Alert> alerts) {
        Set<String> signals = alerts.stream().map(Alert::signal).collect(Collectors.toSet());
        return membersOf(
                found.emerging().stream()
                        .filter(theme -> signals.contains(ThemeAlerts.PREFIX + idOf(theme)))
                        .toList(),
                post -> true);
    }

    private List<Members> membersOf(List<Theme> themes, Predicate<String> held) {
        var members = new ArrayList<Members>();
        for (Theme theme : themes) {
            List<String> ids = theme.members().stream()
                    .map(post -> posts.originalOf(post).id())
                    .filter(held)
                    .toList();
            List<String> kept = DayPosts.spread(ids, mostOf(theme));
            if (!kept.isEmpty()) {
                members.add(new Members(idOf(theme), kept, ids.size() / share / kept.size()));
            }
        }
        return members;
    }

    private FoundPeriod periodOf(Bucket of, Themes themes, int read, List<FoundTheme> summaries) {
        return new FoundPeriod(of, period.closesDay(), themes.judged(), read, share, summaries);
    }

    private FoundTheme summaryOf(
            Theme theme, String id, @Nullable ThemeQuery query, @Nullable Coordination coordination) {
        long authors = share == 1 ? theme.authors() : authorsOf(theme);
        Double expected = theme.expectedAuthors();
        return new FoundTheme(
                id,
                theme.rank(),
                theme.words(),
                Math.round(theme.posts() / share),
                authors,
                expected == null ? null : expected * authors / theme.authors(),
                theme.emerging(),
                theme.strength(),
                theme.mix(),
                query,
                coordination);
    }

    /** An author who was drawn twice posts so much that a sample would hardly miss them, so stands for no other. */
    private long authorsOf(Theme theme) {
        var weights = new TreeMap<String, Double>();
        theme.members()
                .forEach(post -> weights.merge(
                        Objects.requireNonNullElse(post.authorKey(), post.text()), 1 / share, (one, other) -> 1.0));
        return Math.round(
                weights.values().stream().mapToDouble(Double::doubleValue).sum());
    }

    private @Nullable ThemeQuery queryOf(Theme theme) {
        Set<String> own = theme.members().stream().map(ThemePost::id).collect(Collectors.toSet());
        int most = mostOf(theme);
        List<ThemePost> others = DayPosts.spread(posts.all(), OTHER_POSTS_FOR_EACH * most).stream()
                .filter(post -> !own.contains(post.id()))
                .toList();
        return ThemeQuery.propose(theme.words(), DayPosts.spread(theme.members(), most), others)
                .orElse(null);
    }

    private List<CheckedPost> backgroundOf(List<CheckedPost> dayBefore, UnaryOperator<Set<String>> returning) {
        var background = new ArrayList<>(CheckedPost.withNewAccounts(sample(), returning));
        background.addAll(dayBefore);
        return background;
    }

    private Coordination coordinationOf(
            Theme theme, List<CheckedPost> background, UnaryOperator<Set<String>> returning) {
        List<CheckedPost> own = posts.toCheck(theme.members(), MOST_OF_EMERGING, share);
        var check = new CoordinationCheck(
                own.size() < CoordinationCheck.LEAST_ACCOUNTS ? own : CheckedPost.withNewAccounts(own, returning),
                background,
                new Span(bucket.start(), bucket.end()));
        if (!theme.emerging()) {
            return check.finding();
        }
        Alert rise = ThemeAlerts.of(summaryOf(theme, idOf(theme), null, null), theme, bucket);
        return check.finding(rise.observed(), rise.upper());
    }

    private static String idInHour(Theme theme, Map<String, String> themeOfPost, Set<String> given) {
        var votes = new HashMap<String, Integer>();
        for (ThemePost post : theme.members()) {
            String id = themeOfPost.get(post.id());
            if (id != null && votes.merge(id, 1, Integer::sum) == theme.posts() / 2 + 1 && given.add(id)) {
                return id;
            }
        }
        String id = idOf(theme);
        while (!given.add(id)) {
            id = "t" + Digests.shortId(id);
        }
        return id;
    }

    private static int mostOf(Theme theme) {
        return theme.emerging() ? MOST_OF_EMERGING : MOST_OF_OTHERS;
    }

    private static String idOf(Theme theme) {
        return "t" + theme.id();
    }
}
