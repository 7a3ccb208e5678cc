package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.explain.SampledReposts;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;
import org.tidewatch.sink.evidence.PostSamples;

/**
 * Samples some days of a replay. They hold no reposts.
 *
 * @param returning picks, from some authors' keys, those who were seen lately
 */
record SpooledPosts(DaySpool spool, List<LocalDate> dates, UnaryOperator<Set<String>> returning)
        implements PostSamples {
    /** Enough to find what makes half of a rise, at a small cost beside that of scoring. */
    static final int MOST = 1_000;

    private record Drawn(double draw, EmbeddedPost post) {}

    /** The posts do not say their split, origin, theme or custom signals. */
    static boolean canSelect(Episode.Member alert) {
        return Measures.isBuiltIn(alert.alert().signal())
                && (!alert.slice().divided() || alert.slice().narrowedBy().equals(List.of(Dimension.PLACE)));
    }

    @Override
    public List<SampledPost> posts(Selection selection, int least) {
        Calendar calendar = selection.version().calendar();
        var drawn = new ArrayList<Drawn>();
        // Of a very busy day, only the posts below some draw were passed on in any order.
        double share = 1;
        for (LocalDate date : dates) {
            if (selection
                            .span()
                            .within(calendar.bucketOf(Grain.DAY, calendar.startOf(date)))
                            .length()
                    > 0) {
                List<EmbeddedPost> ofDay = read(date, selection);
                share = Math.min(share, wholeShareOf(ofDay));
                ofDay.stream()
                        .filter(post -> isIn(selection, post))
                        .forEach(post -> drawn.add(new Drawn(drawOf(post), post)));
            }
        }
        drawn.sort(Comparator.comparingDouble(Drawn::draw));
        double bar = drawn.size() > MOST ? Math.min(share, drawn.get(MOST).draw()) : share;
        List<EmbeddedPost> taken =
                drawn.stream().filter(one -> one.draw() < bar).map(Drawn::post).toList();
        Set<String> seen = returning.apply(taken.stream()
                .map(EmbeddedPost::authorKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
        return taken.stream().map(post -> sampled(post, 1 / bar, seen)).toList();
    }

    @Override
    public List<SampledReposts> reposts(Selection selection, int least) {
        return List.of();
    }

    private List<EmbeddedPost> read(LocalDate date, Selection selection) {
        try {
            return ReplayThemes.postsOf(spool, date, selection.version(), 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The draw below which a day has as many posts as are always passed on. */
    private static double wholeShareOf(List<EmbeddedPost> ofDay) {
        return ofDay.size() <= EmbeddedPost.MOST_IN_A_DAY
                ? 1
                : ofDay.stream()
                        .mapToDouble(SpooledPosts::drawOf)
                        .sorted()
                        .skip(EmbeddedPost.MOST_IN_A_DAY)
                        .findFirst()
                        .orElseThrow();
    }

    private static double drawOf(EmbeddedPost post) {
        return EmbeddedPost.drawOf(post.time(), post.text());
    }

    private static boolean isIn(Selection selection, EmbeddedPost post) {
        Slice slice = selection.slice();
        Span span = selection.span();
        String signal = selection.signal();
        return post.time() >= span.from()
                && post.time() < span.to()
                && (signal.equals(Measures.POSTS) || (post.measures() & Measures.mask(List.of(signal))) != 0)
                && (slice.language().equals(Slice.ANY) || slice.language().equals(post.language()))
                && (!slice.divided() || post.places().contains(slice.valueIn(Dimension.PLACE)));
    }

    private static SampledPost sampled(EmbeddedPost post, double weight, Set<String> seen) {
        return new SampledPost(
                post.id(),
                "",
                post.authorKey(),
                post.text(),
                post.links(),
                weight,
                false,
                post.time(),
                post.authorKey() == null ? null : !seen.contains(post.authorKey()),
                post.embedding());
    }
}
