package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.explain.Copies;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.explain.SampledReposts;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Evidence.Inclusion;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;
import org.tidewatch.sink.intake.Batch;

class EvidenceSamplesTest extends StoreFixture {
    private static final long DAY = day("2021-01-06");
    private static final Span SPAN = new Span(DAY, day("2021-01-07"));
    private static final Selection EVERYTHING = new Selection(ID, ALL, Slice.ALL, "posts", SPAN);
    private static final Selection FEAR = new Selection(ID, ALL, Slice.ALL, "emotion.fear", SPAN);
    private static final Link LINK = new Link("key", "example.org");

    @Test
    void aSmallSeriesIsReadWholeAndALargeOneSampledWithWeights() {
        keep(IntStream.range(0, 2_000).mapToObj(i -> post("p" + i, DAY + i * 40_000L, "text", i % 100 == 0, 1)));
        keep(Stream.of(post("before", DAY - 1, "text", true, 1), post("after", SPAN.to(), "text", true, 1)));

        List<SampledPost> large = store.samples().posts(EVERYTHING, 200);

        assertThat(store.samples().posts(FEAR, 200))
                .hasSize(20)
                .allMatch(post -> post.weight() == 1 && post.links().equals(List.of(LINK)));
        assertThat(large).hasSizeBetween(200, 800);
        assertThat(weightOf(large)).isCloseTo(2_000, withinPercentage(15));
        assertThat(countIn(new Slice("*", "en", "north"))).isEqualTo(20);
        assertThat(countIn(new Slice("*", "de", "*"))).isZero();
        assertThat(countIn(Slice.ALL.with(Dimension.PLACE, "AT-7"))).isEqualTo(20);
        assertThat(countIn(Slice.ALL.with(Dimension.ORIGIN, "AT-7"))).isZero();
        assertThat(countIn(new Slice("*", "*", "south"))).isZero();
        assertThat(countIn(new Slice("other", "*", "*"))).isZero();
    }

    @Test
    void thinningMeetsTheSizeKeepsTheEstimateAndTheSampleExpires() throws SQLException {
        keep(IntStream.rangeClosed(1, 2_000).mapToObj(i -> post("p" + i, DAY, "text", false, i)));

        store.evidence().thin(ID, 800);

        List<SampledPost> left = store.samples().posts(EVERYTHING, 5_000);
        assertThat(left).hasSize(800);
        assertThat(weightOf(left)).isCloseTo(2_000, withinPercentage(10));
        assertThat(column("select post from evidence where draw >= probability"))
                .isEmpty();

        store.dataSets().finish(ID, "{}");
        store.evidence().expireSamples();
        assertThat(store.samples().posts(EVERYTHING, 5_000)).hasSize(800);
        store.evidence().keepSample(ID, Duration.ZERO);
        store.evidence().expireSamples();
        assertThat(store.samples().posts(EVERYTHING, 5_000)).isEmpty();
    }

    @Test
    void repostsWithAndWithoutTextAreOneItemUnderTheirOriginalsSignal() {
        String key = Copies.keyOf("the dam is failing");
        keep(Stream.of(post("scary", DAY - 1, "The dam is failing!", true, 1), post("calm", DAY, "lunch", false, 1)));
        keep(IntStream.range(0, 60)
                .mapToObj(i -> new Evidence.Reposted(
                        post("r" + i, DAY, List.of("scary", "calm", key).get(i % 3), i % 3 == 2, 1))));
        keep(Stream.of(new Evidence.RepostRemoved("r0")));

        assertThat(store.samples().reposts(FEAR, 200)).containsExactly(new SampledReposts(key, 39, 39));
        assertThat(store.samples().reposts(EVERYTHING, 200)).hasSize(2);
        assertThat(store.samples().posts(EVERYTHING, 200)).hasSize(1);
    }

    private int countIn(Slice slice) {
        return store.samples()
                .posts(new Selection(ID, ALL, slice, "emotion.fear", SPAN), 200)
                .size();
    }

    private static double weightOf(List<SampledPost> posts) {
        return posts.stream().mapToDouble(SampledPost::weight).sum();
    }

    private static Evidence.Kept post(String id, long time, String text, boolean afraid, int crowd) {
        return new Evidence.Kept(
                id,
                time,
                time,
                Plan.SOLE_SOURCE,
                "en",
                id,
                text,
                new Scores(Map.of(), afraid ? List.of("emotion.fear") : List.of()),
                List.of(ALL.id()),
                "north",
                List.of(LINK),
                new Inclusion(crowd, 1),
                Map.of(),
                List.of(new DimensionValue("place", "AT"), new DimensionValue("place", "AT-7")),
                false,
                new byte[0],
                null,
                null);
    }

    private void keep(Stream<? extends Evidence> evidence) {
        store.write(ID, new Batch(List.of(), List.of(), List.copyOf(evidence.toList()), Map.of()));
    }
}
