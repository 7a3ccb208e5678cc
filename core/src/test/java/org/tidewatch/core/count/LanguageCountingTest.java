package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.count.CountingTest.Counter;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.UnscoredPosts;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class LanguageCountingTest {
    private static final long MONDAY = 1_609_718_400_000L;
    private static final Span TWO_DAYS = new Span(MONDAY, MONDAY + 2 * 86_400_000);
    private static final Plan DECLARED = new Plan(Map.of(), "UTC", "english");
    private static final Plan PLAN = DECLARED.identifiedBy("1-abc");
    private static final String ALL = PLAN.versions().get(0).id();

    private static final class EnglishOnly implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            var fear = new Scores(Map.of("emotion.fear", 1f), List.of("emotion.fear"));
            return passages.stream()
                    .map(passage ->
                            "en".equals(passage.language()) && !passage.text().isEmpty() ? fear : Scores.UNSCORED)
                    .toList();
        }

        @Override
        public String fingerprint() {
            return "english";
        }

        @Override
        public void close() {}
    }

    private final Counter counter = new Counter(List.of(DECLARED, PLAN), new EnglishOnly());

    @Test
    void anArchiveHasDaysAndWeeksOfTheLanguagesThatItsTickNames() throws Exception {
        counter.add(List.of(archived("1", "en"), archived("2", "de"), archived("3", "de"), archived("4", "fi")));
        var coverage = new Tick.Coverage(
                PLAN.id(), Plan.SOLE_SOURCE, List.of(TWO_DAYS), List.of(), List.of(), List.of("de", "en"));
        counter.cover(coverage);

        var german = new SeriesKey(ALL, Slice.ofLanguage("de"));
        assertThat(languagesIn(Grain.HOUR)).containsExactly("*");
        assertThat(languagesIn(Grain.DAY)).containsExactlyInAnyOrder("*", "de", "en");
        assertThat(counter.posts(german, Grain.WEEK).count()).isEqualTo(2);
        assertThat(counter.posts(german, Grain.DAY).authors()).isEqualTo(1);
        assertThat(counter.posts(new SeriesKey(ALL, Slice.ALL), Grain.DAY).count())
                .isEqualTo(4);
        var quietDay = counter.row(german, Grain.DAY, TWO_DAYS.to() - 1);
        assertThat(quietDay.coverage()).isEqualTo(1);
        assertThat(quietDay.amountOf("posts").count()).isZero();
    }

    @Test
    void unscoredLivePostsAreCountedByLanguageUntilTheyAreDeleted() throws Exception {
        counter.add(List.of(
                post(PLAN, "1", MONDAY, "text", "en", false),
                post(PLAN, "2", MONDAY, "text", "tr", false),
                post(PLAN, "3", MONDAY, "text", "ko", false),
                post(PLAN, "4", MONDAY, "text", "tr", true),
                post(PLAN, "5", MONDAY, "", "en", false)));
        assertThat(unscored()).containsExactly(Map.of("tr", 1L, "ko", 1L, "und", 1L));
        assertThat(languagesIn(Grain.DAY)).containsExactly("*");

        counter.add(List.of(new Deletion("3", MONDAY, Deletion.Scope.POST)));
        assertThat(unscored()).containsExactly(Map.of("tr", 1L, "und", 1L));
    }

    @Test
    void whatTheFirstReleaseSavedKeepsItsIdsAndItsCounting() throws Exception {
        Plan saved = Json.read("""
                {"topics":{},"zone":"UTC","model":"english","sources":{"posts":"WHOLE"},"languages":[],"custom":[]}
                """, Plan.class);
        assertThat(saved.versions().get(0).id()).isEqualTo("b8282c4c1bbc").isNotEqualTo(ALL);
        assertThat(Json.read("""
                        {"plan":"p","source":"posts","spans":[],"backfilled":[],"splits":[]}
                        """, Tick.Coverage.class).languages()).isEmpty();

        counter.add(List.of(post(saved, "1", PostEvent.ARCHIVED, "text", "tr", false)));
        assertThat(counter.sums.values()).isNotEmpty().allMatch(bucket -> bucket.size() == 1);
    }

    private List<String> languagesIn(Grain grain) {
        return counter.rows(grain, MONDAY).stream()
                .map(row -> row.series().slice().language())
                .toList();
    }

    private List<Map<String, Long>> unscored() {
        return counter.published(UnscoredPosts.class, Grain.DAY, MONDAY).stream()
                .map(UnscoredPosts::byLanguage)
                .toList();
    }

    private static Post archived(String id, String language) {
        return post(PLAN, id, PostEvent.ARCHIVED, "text", language, false);
    }

    private static Post post(Plan plan, String id, long arrival, String text, String language, boolean repost) {
        return new Post(
                id,
                0,
                "ada",
                MONDAY,
                arrival,
                text,
                language,
                repost,
                plan.id(),
                Plan.SOLE_SOURCE,
                null,
                null,
                null,
                null);
    }
}
