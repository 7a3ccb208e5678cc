package org.tidewatch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.post.Article;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.time.Span;

class IntakeTest {
    private static final Instant NOW = Instant.parse("2026-03-04T12:00:00Z");

    private final List<Input> sent = new ArrayList<>();
    private final Intake intake = intake("secret");

    private Intake intake(String secret) {
        var outlet = new Outlet() {
            @Override
            public void send(PostEvent event) {
                sent.add(Json.read(Json.write(event), Input.class));
            }

            @Override
            public void flush() {}

            @Override
            public void tick(Tick tick) {
                sent.add(tick);
            }
        };
        return new Intake(
                outlet, new Pseudonyms(secret.getBytes(UTF_8)), Schedule.DEFAULT, new Plan(Map.of(), "UTC", "none"));
    }

    private static Item.RawPost post(String author, Instant time, String text) {
        return new Item.RawPost("post-4711", "post-4711", 0, author, time, text, "EN-gb", false);
    }

    @Test
    void ofAnOriginOnlyTheRegionPassesAndNamedPlacesStayApart() {
        intake.adopt(new Plan(Map.of(), "UTC", "none").findingPlaces(PlaceSettings.NONE));
        var where = new Whereabouts(null, new Whereabouts.Point(47.2612, 11.3934), List.of(), null, "Hötting");

        intake.accept("posts", post("a", NOW, "Floods in Bavaria").from(where));
        intake.accept("posts", post("a", NOW, "Floods"));

        Post post = (Post) sent.get(0);
        assertThat(post.valuesIn(Dimension.PLACE)).containsExactly(Located.ANYWHERE, "DE", "DE-BY");
        assertThat(post.valuesIn(Dimension.ORIGIN)).containsExactly(Located.ANYWHERE, "AT", "AT-7");
        assertThat(Json.text(post)).doesNotContain("47.26", "11.39", "Hötting");
        assertThat(((Post) sent.get(1)).dimensions()).isEmpty();
    }

    @Test
    void aHeadlineIsMaskedAndSpeaksOnlyForItsOwnAddress() {
        var card = new LinkCard("https://news.example.com/a/1", "The town mourns &amp; asks why, says @bo_k");
        intake.accept("posts", post("a", NOW, "").with(card));
        intake.advanceTo(NOW.toEpochMilli());
        intake.accept("posts", post("a", NOW, "").with(card));
        intake.accept(
                "posts", post("a", NOW, "https://example.org/a").with(new LinkCard("https://youtu.be/a", "Video")));
        intake.accept("posts", post("a", NOW, "https://youtu.be/a https://example.org/a"));

        List<Post> posts = sent.stream().map(Post.class::cast).toList();
        assertThat(posts.get(0).article())
                .as("in an archive that keeps no sample")
                .isNull();
        assertThat(posts.get(1).text()).isEmpty();
        assertThat(posts.get(1).article())
                .isEqualTo(new Article("example.com", "The town mourns & asks why, says " + Masks.MENTION, "en"));
        assertThat(posts.get(2).article()).isEqualTo(new Article(null, "Video", "en"));
        assertThat(posts.get(3).article()).isEqualTo(new Article("example.org", "", null));
    }

    @Test
    void manyThreadsGiveWhatOneDoesInTheSameOrder() {
        intake.adopt(new Plan(Map.of(), "UTC", "none").findingPlaces(PlaceSettings.NONE));
        List<String> texts = List.of("Floods in Bavaria, says @bo_k", "Hochwasser in Tirol", "[deleted]");
        var items = new ArrayList<Item>();
        for (int i = 0; i < 1_300; i++) {
            items.add(i % 50 == 0 ? new Item.RawDeletion("post-" + i) : post("a" + i, NOW, texts.get(i % 3)));
        }
        items.forEach(item -> intake.accept("posts", item));
        List<Input> byOne = List.copyOf(sent);
        sent.clear();

        var parallel = new ParallelIntake(intake, "posts");
        items.forEach(parallel::accept);
        parallel.finish();

        assertThat(sent).hasSizeGreaterThan(800).isEqualTo(byOne);
    }

    @Test
    void noIdOrHandlePasses() {
        var raw = post("ada_l", NOW, "Tea &amp; cake with @bo_k https://example.org/bo_k \ud83d");
        intake.accept("posts", raw);
        intake("another installation").accept("posts", raw);
        Post post = (Post) sent.get(0);
        assertThat(new String(Json.write(post), UTF_8)).doesNotContain("post-4711", "ada_l", "bo_k");
        assertThat(post.text()).isEqualTo("Tea & cake with @user https://link \ud83d");
        assertThat(post.language()).isEqualTo("en");
        assertThat(((Post) sent.get(1)).author()).isNotEqualTo(post.author());
    }

    @Test
    void liveAnOldPostIsLateAndAFuturePostTakesItsArrival() {
        intake.advanceTo(NOW.toEpochMilli());
        intake.accept("posts", post("a", Instant.parse("2015-01-01T00:00:00Z"), "old"));
        intake.accept("posts", post("a", Instant.parse("2099-01-01T00:00:00Z"), "future"));
        assertThat(intake.withheld()).isEqualTo(Map.of(Outcome.LATE, 1L));
        assertThat(sent).singleElement().extracting("time").isEqualTo(NOW.toEpochMilli());
    }

    @Test
    void inAnArchiveNothingIsLate() {
        intake.accept("posts", post("a", NOW, "new"));
        intake.accept("posts", post("a", Instant.parse("2015-01-01T00:00:00Z"), "old"));
        assertThat(intake.published()).isEqualTo(2);
    }

    @Test
    void placeholdersAreNeitherPostsNorAuthors() {
        intake.accept("posts", post("a", NOW, "[removed]"));
        intake.accept("posts", post("[deleted]", NOW, "still here"));
        assertThat(intake.withheld()).isEqualTo(Map.of(Outcome.FILTERED, 1L));
        assertThat(sent).singleElement().extracting("author").isNull();
    }

    @Test
    void theClockNeverGoesBackAndNeverCoversTimeWhosePostsAreLate() {
        long now = NOW.toEpochMilli();
        intake.advanceTo(now);
        intake.tick(Map.of());
        intake.advanceTo(now - 1000);
        intake.tick(Map.of("posts", List.of(new Span(0, now))));
        Tick tick = (Tick) sent.get(1);
        assertThat(tick.clock()).isEqualTo(now);
        assertThat(tick.covered().get(0).spans())
                .containsExactly(new Span(now - Duration.ofDays(2).toMillis(), now));
    }

    @Test
    void anEntityThatIsNoCharacterStaysText() {
        assertThat(Texts.passageOf("a &#1114112; b", null).text()).isEqualTo("a &#1114112; b");
    }

    @Test
    void languagesAreReducedToTheirCode() {
        assertThat(List.of("English", "eng", "en_US", "['en', 'de']", "English (US)"))
                .allSatisfy(name ->
                        assertThat(Texts.passageOf("x", name).language()).isEqualTo("en"));
        assertThat(List.of("und", "", "NA", "N/A", "[]", "\\N", "zxx"))
                .allSatisfy(name ->
                        assertThat(Texts.passageOf("x", name).language()).isNull());
    }
}
