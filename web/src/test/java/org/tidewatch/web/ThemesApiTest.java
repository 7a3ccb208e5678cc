package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.themes.LiveThemes;
import org.tidewatch.sink.intake.Batch;

/** From a live run's evidence to the API, with no encoder, so that words alone make the themes. */
class ThemesApiTest extends ServerFixture {
    private static final LocalDate FIRST = LocalDate.of(2024, 3, 1);
    private static final LocalDate EVENT = FIRST.plusDays(8);
    private static final long NOON =
            startOf(EVENT.toString()) + Duration.ofHours(12).toMillis();
    private static final Scores AFRAID = new Scores(Map.of("emotion.fear", 0.9f), List.of("emotion.fear"));

    private final Random random = new Random(1);

    @Test
    void aNewWordEmergesAlertsAndGoesWithItsPostsWhileAMutedOneStaysQuiet() throws Exception {
        keepQuietDays();
        keep(posts("opioid", NOON, 70, "zorvanyl", AFRAID));
        keep(posts("show", NOON, 12, "quizzletime", Scores.UNSCORED));
        keep(List.of(new Evidence.Text("opioid 0", null, List.of())));
        findThemes(172);

        JsonNode listing = json("themes?dataset=" + ID);
        assertThat(listing.at("/period/posts").asInt()).isEqualTo(171);
        assertThat(listing.at("/period/closed").asBoolean()).isFalse();
        JsonNode theme = listing.at("/themes/0");
        String id = theme.get("id").asText();
        assertThat(theme.get("words").toString()).contains("zorvanyl");
        assertThat(theme.get("authors").asInt()).isEqualTo(69);
        assertThat(theme.at("/mix/concern").asText()).isEqualTo("fear_or_sadness");
        assertThat(theme.at("/query/caught").asInt()).isEqualTo(69);
        assertThat(json("themes/emerging?dataset=" + ID).at("/themes/0/id").asText())
                .isEqualTo(id);
        String hour = listing.at("/hours/1/start").asText();
        assertThat(json("themes?dataset=" + ID + "&hour=" + hour)
                        .at("/themes/0/id")
                        .asText())
                .isEqualTo(id);
        JsonNode days = json("themes/" + id + "?dataset=" + ID).get("days");
        assertThat(days.findValuesAsText("authors")).hasSize(9).endsWith("null", "69");
        assertThat(get("/api/v1/datasets/export?table=themes&dataset=" + ID).body())
                .contains(EVENT + "," + id + ",");
        assertThat(get("/api/v1/datasets/export?table=themes&grain=week&dataset=" + ID)
                        .statusCode())
                .isEqualTo(400);

        String episode = theme.get("episode").asText();
        JsonNode explanation = json("episodes/" + episode + "?dataset=" + ID).get("explanation");
        assertThat(explanation.at("/peak/signal").asText()).isEqualTo("theme." + id);
        assertThat(explanation.at("/evidence/read").asInt()).isEqualTo(69);
        assertThat(STORE.themes().forDigest(ID, new Span(0, NOON)))
                .noneMatch(one -> one.theme().id().equals(id));
        assertThat(examplesOf(id)).hasSize(20).allMatch(text -> text.contains("zorvanyl"));

        String show = listing.at("/themes/1/id").asText();
        assertThat(send("PUT", "/api/v1/themes/" + show + "/mute?dataset=" + ID, "")
                        .statusCode())
                .isEqualTo(204);
        keep(posts("show", NOON, 80, "quizzletime", Scores.UNSCORED));
        keep(IntStream.range(5, 70)
                .<Evidence>mapToObj(i -> new Evidence.Removed("opioid " + i, NOON))
                .toList());
        assertThat(examplesOf(id)).isEmpty();
        findThemes(175);

        JsonNode muted = json("themes/" + show + "?dataset=" + ID).get("theme");
        assertThat(muted.get("emerging").asBoolean()).isTrue();
        assertThat(muted.get("episode").isNull()).isTrue();
        assertThat(json("themes/emerging?dataset=" + ID).get("themes")).isEmpty();
        assertThat(json("themes/muted?dataset=" + ID).at("/mutes/0/words").toString())
                .contains("quizzletime");
        assertThat(json("alerts?dataset=" + ID).get("alerts")).isEmpty();

        send("DELETE", "/api/v1/themes/" + show + "/mute?dataset=" + ID, "");
        assertThat(json("themes/emerging?dataset=" + ID).at("/themes/0/id").asText())
                .isEqualTo(show);
        assertThat(json("audit").findValuesAsText("action")).contains("theme.mute", "theme.unmute", "examples.view");
    }

    @Test
    void anAnalystFindsARingFromTheOverviewMutesItAndMakesItATopic() throws Exception {
        keepQuietDays();
        var regulars = IntStream.range(0, 90).mapToObj(i -> EVENT + " " + i).toList();
        keep(List.of(new Evidence.Returning(startOf(EVENT.plusDays(1).toString()), regulars, List.of())));
        keep(IntStream.range(0, 70).mapToObj(this::postOfRing).toList());
        keep(posts("show", NOON, 12, "quizzletime", Scores.UNSCORED));
        findThemes(173);

        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID));
            browser.sees(".answers", "emerging", "70 authors, 9 Mar");
            browser.click(".answers a[href*='theme=']");
            browser.sees(".detail", "zorvanyl", "Emerging", "Looks coordinated", "70 of 70 scored posts");
            browser.sees(
                    ".detail", "70 of their 70 accounts were not seen lately", "does not stand", "catches 70 of 70");
            browser.assertAccessibleEverywhere();
            browser.press("See example posts…");
            browser.press("Show the posts");
            browser.sees("dialog", "<i>zorvanyl");
            browser.press("Close");

            browser.press("See its alert");
            browser.sees(".detail", "This looks coordinated", "Accounts not seen lately", "Authors by day");
            browser.click(".detail a[href*='theme=']");
            browser.press("Mute");
            browser.sees(".episodes li:last-child", "70 authors", "Muted");
            browser.press("Unmute");
            browser.sees(".episodes li:first-child", "70 authors", "Emerging");

            browser.choose("Hour", "From 12:00");
            browser.sees(".detail", "9 Mar 2024, 12:00");
            browser.click("[aria-label='The day before']");
            browser.sees(".empty", "No theme in this day", "Among its 90 posts");
            browser.back();
            browser.press("Make it a topic…");
            String query = browser.field("Query").getDomProperty("value");
            browser.type("Name", "Ring");
            browser.press("Add the topic");
            browser.sees("tbody", "Ring", query);
        }
    }

    private Evidence postOfRing(int i) {
        String text = Stream.of(
                        "<i>zorvanyl",
                        "is/was/seems",
                        "deadly/lethal/toxic",
                        "and",
                        "nobody/noone",
                        "warns/tells",
                        "our/the/your",
                        "kids/youth")
                .map(choice -> choice.split("/", -1))
                .map(options -> options[random.nextInt(options.length)])
                .collect(Collectors.joining(" "));
        long time = NOON + i * 8_000L;
        return new Evidence.Kept("ring " + i, time, time, "posts", "en", "ring " + i, text, AFRAID, List.of(ALL.id()));
    }

    private void keepQuietDays() {
        goLive(PLAN);
        FIRST.datesUntil(EVENT.plusDays(1)).forEach(date -> {
            keep(posts(date.toString(), startOf(date.toString()), 90, "", Scores.UNSCORED));
            storeDay(ALL, date.toString(), 90);
        });
    }

    /** Each call is a new run, which knows only what the store holds. */
    private void findThemes(long postsOfEvent) {
        long clock = NOON + Duration.ofHours(2).toMillis();
        storeDay(ALL, EVENT.toString(), postsOfEvent);
        STORE.write(
                ID,
                new Batch(
                        List.of(),
                        List.of(new AlertUpdate.Mark(clock, startOf(EVENT.toString()), Method.ADAPTIVE)),
                        List.of(new Evidence.Mark(clock)),
                        Map.of()));
        countUntil(clock);
        try (var themes = new LiveThemes(STORE, ID, 2)) {
            await().atMost(Duration.ofMinutes(1)).pollInSameThread().until(() -> {
                themes.attend();
                JsonNode period = json("themes?dataset=" + ID).get("period");
                return period.path("read").asLong() == postsOfEvent - 1;
            });
        }
    }

    private static List<String> examplesOf(String theme) throws Exception {
        return JSON.readTree(send("POST", "/api/v1/themes/" + theme + "/examples?dataset=" + ID, "")
                        .body())
                .findValuesAsText("text");
    }

    private List<Evidence> posts(String name, long from, int count, String word, Scores scores) {
        var posts = new ArrayList<Evidence>();
        for (int i = 0; i < count; i++) {
            String text = Stream.generate(
                            () -> "w" + (char) ('a' + random.nextInt(26)) + (char) ('a' + random.nextInt(26)))
                    .limit(6)
                    .collect(Collectors.joining(" ", word + " ", ""));
            String id = name + " " + i;
            long time = from + i * 30_000L;
            posts.add(new Evidence.Kept(id, time, time, "posts", "en", id, text, scores, List.of(ALL.id())));
        }
        return posts;
    }

    private static void keep(List<Evidence> evidence) {
        STORE.write(ID, new Batch(List.of(), List.of(), evidence, Map.of()));
    }
}
