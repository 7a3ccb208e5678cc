package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.explain.SampledReposts;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;
import org.tidewatch.sink.evidence.PostSamples;

/**
 * Samples some days of a replay. They hold no reposts.
 *
 * @param scopes one for each of the replay's topics
 */
record SpooledPosts(PassedPosts passed, List<ThemeScope> scopes, List<LocalDate> dates) implements PostSamples {
    /** Enough to find what makes half of a rise, at a small cost beside that of scoring. */
    static final int MOST = 1_000;

    private record Drawn(double draw, EmbeddedPost post) {}

    /** The posts do not say their split, origin or custom signals. */
    static boolean canSelect(Episode.Member alert) {
        return (alert.isOfTheme() || Measures.isBuiltIn(alert.alert().signal()))
                && (!alert.slice().divided() || alert.slice().narrowedBy().equals(List.of(Dimension.PLACE)));
    }

    @Override
    public List<SampledPost> posts(Selection selection, int least) {
        ThemeScope scope = scopes.stream()
                .filter(one -> one.version().topic().equals(selection.version().topic()))
                .findFirst()
                .orElseThrow();
        var counted = scope.postsByDay(daysOf(selection));
        counted.keySet().retainAll(dates);
        Optional<String> theme = ThemeAlerts.themeIn(selection.signal());
        try {
            return theme.isPresent() ? ofTheme(scope, counted, theme.get()) : ofSeries(scope, counted, selection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<SampledReposts> reposts(Selection selection, int least) {
        return List.of();
    }

    /** Its posts on the first of these days, if it raised an alert then. */
    private List<SampledPost> ofTheme(ThemeScope scope, NavigableMap<LocalDate, Long> counted, String theme)
            throws IOException {
        Optional<ThemeDay.Members> members =
                counted.isEmpty() ? Optional.empty() : passed.membersOf(scope.version(), counted.firstKey(), theme);
        if (members.isEmpty()) {
            return List.of();
        }
        Set<String> ids = Set.copyOf(members.get().posts());
        double share = scope.shareRead(counted.firstEntry().getValue());
        List<Drawn> drawn =
                drawnOf(passed.of(scope.version(), counted.firstKey(), share), post -> ids.contains(post.id()));
        return sampled(scope, drawn, members.get().weight());
    }

    private List<SampledPost> ofSeries(ThemeScope scope, Map<LocalDate, Long> counted, Selection selection)
            throws IOException {
        // Of a very busy day, only the posts below some draw were passed on in any order.
        double share = scope.shareRead(counted.values().stream().reduce(0L, Math::max));
        long mask = Measures.mask(List.of(selection.signal()));
        List<Drawn> drawn = List.of();
        for (LocalDate date : counted.keySet()) {
            List<Drawn> ofDay = drawnOf(passed.of(scope.version(), date, share), post -> isIn(selection, mask, post));
            drawn = Stream.concat(drawn.stream(), ofDay.stream())
                    .sorted(Comparator.comparingDouble(Drawn::draw))
                    .limit(MOST + 1)
                    .toList();
        }
        double bar = drawn.size() > MOST ? drawn.get(MOST).draw() : share;
        // Where only a sample is scored, only that was passed on. A model's signal counts no other posts.
        double passedOn =
                selection.signal().equals(Measures.POSTS) ? scope.version().scoredShare() : 1;
        return sampled(scope, drawn.stream().filter(one -> one.draw() < bar).toList(), 1 / (bar * passedOn));
    }

    /** The lowest draw first. */
    private static List<Drawn> drawnOf(List<EmbeddedPost> posts, Predicate<EmbeddedPost> wanted) {
        return posts.stream()
                .filter(wanted)
                .map(post -> new Drawn(EmbeddedPost.drawOf(post.time(), post.text()), post))
                .sorted(Comparator.comparingDouble(Drawn::draw))
                .toList();
    }

    /** The whole days that its span touches. */
    private static Span daysOf(Selection selection) {
        Calendar calendar = selection.version().calendar();
        return new Span(
                calendar.bucketOf(Grain.DAY, selection.span().from()).start(),
                calendar.bucketOf(Grain.DAY, selection.span().to() - 1).end());
    }

    private static boolean isIn(Selection selection, long mask, EmbeddedPost post) {
        Slice slice = selection.slice();
        Span span = selection.span();
        return post.time() >= span.from()
                && post.time() < span.to()
                && (selection.signal().equals(Measures.POSTS) || (post.measures() & mask) != 0)
                && (slice.language().equals(Slice.ANY) || slice.language().equals(post.language()))
                && (!slice.divided() || post.places().contains(slice.valueIn(Dimension.PLACE)));
    }

    private List<SampledPost> sampled(ThemeScope scope, List<Drawn> drawn, double weight) {
        List<EmbeddedPost> posts = drawn.stream().map(Drawn::post).toList();
        Set<String> returning = scope.store()
                .returningAuthors()
                .among(
                        scope.dataSetId(),
                        posts.stream()
                                .map(EmbeddedPost::authorKey)
                                .filter(Objects::nonNull)
                                .toList());
        return posts.stream()
                .map(post ->
                        sampled(post, weight, post.authorKey() != null ? !returning.contains(post.authorKey()) : null))
                .toList();
    }

    private static SampledPost sampled(EmbeddedPost post, double weight, @Nullable Boolean newAccount) {
        return new SampledPost(
                post.id(),
                "",
                post.authorKey(),
                post.text(),
                post.links(),
                weight,
                false,
                post.time(),
                newAccount,
                post.embedding());
    }
}
