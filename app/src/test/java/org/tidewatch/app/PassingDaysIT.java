package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.Json;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Grain;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.web.WebServer;

/** What happens to a live run only as days go by. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class PassingDaysIT {
    @TempDir
    private Path state;

    /** The week ends with the 25 hours of the day on which the clocks go back. */
    @Test
    void midnightBringsTheFirstBulletinAndASamplesLabelsOutliveItsText() throws Exception {
        long sunday = Instant.parse("2024-10-26T22:00:00Z").toEpochMilli();
        long midnight = sunday + 25 * HOUR;
        ScorerSettings scoring = ScorerSettings.defaults();
        var plan = new Plan(
                Map.of(), "Europe/Vienna", Scorers.fingerprint(scoring), Map.of("feed", Reach.WHOLE), List.of());
        try (var rig = new LiveRig(state);
                var web = WebServer.start(rig.store(), 0, "token")) {
            rig.clock.set(sunday);
            rig.start(new Recipe(plan, Schedule.DEFAULT, scoring, SpikeDetector.defaults(plan.zone())), false);
            rig.pass(24 * HOUR);
            for (int i = 0; i < 22; i++) {
                rig.post("p" + i, "a" + i, sunday + 24 * HOUR, "The river is frightening tonight, says sign " + i);
            }
            rig.pass(HOUR / 2);
            assertThat(rig.row("all", Grain.DAY, sunday).stage()).isEqualTo(Stage.OPEN);
            assertThat(call(web, "GET", "bulletin?", null).get("available")).isEmpty();

            rig.pass(HOUR);
            rig.post("before", "a0", midnight - 1, "The last post of the week");
            rig.post("after", "a0", midnight, "The first post of the next week");
            rig.pass(HOUR);
            assertThat(rig.row("all", Grain.DAY, sunday).amountOf("posts")).isEqualTo(new Amount(23, 22, 0, 0));
            assertThat(rig.row("all", Grain.DAY, midnight).amountOf("posts")).isEqualTo(new Amount(1, 1, 0, 0));
            JsonNode issue = call(web, "GET", "bulletin?", null).get("issue");
            assertThat(issue.get("name").asText()).isEqualTo("2024-W43");
            assertThat(issue.get("sealed").asBoolean()).isFalse();
            assertThat(issue.get("days").findValuesAsText("coverage"))
                    .containsExactly("0.0", "0.0", "0.0", "0.0", "0.0", "0.0", "1.0");
            assertThat(postsOfItsWeek(issue)).as("23, rounded").isEqualTo(25);

            awaitRows(rig, "evidence", 24);
            String sample = "samples/"
                    + call(web, "POST", "samples?", Map.of("task", "emotion", "size", 10, "seed", 1))
                            .get("id");
            int first = call(web, "GET", sample + "/post?coder=A&", null)
                    .at("/post/position")
                    .asInt();
            call(
                    web,
                    "PUT",
                    sample + "/label?",
                    Map.of("coder", "A", "position", first, "signals", List.of("emotion.fear")));

            rig.pass(4 * DAY);
            awaitRows(rig, "evidence", 0);
            assertThat(call(web, "GET", sample + "/post?coder=A&", null)
                            .at("/post/text")
                            .asText())
                    .contains("The ");
            JsonNode sealed = call(web, "GET", "bulletin?", null).get("issue");
            assertThat(sealed.get("sealed").asBoolean()).isTrue();
            assertThat(postsOfItsWeek(sealed)).isEqualTo(25);

            rig.pass(6 * DAY + HOUR);
            awaitRows(rig, "sample_text", 0);
            JsonNode turn = call(web, "GET", sample + "/post?coder=A&", null);
            assertThat(turn.hasNonNull("post")).isFalse();
            assertThat(turn.at("/progress/left").asInt(-1)).isZero();
            assertThat(turn.at("/progress/labelled").asInt()).isOne();
            assertThat(rig.query("select count(post) from sample_post")).containsExactly("0");
        }
    }

    @Test
    void aDayStaysTheSumOfItsHoursWhenRetentionChanges() throws Exception {
        var plan = new Plan(Map.of(), "UTC", "none", Map.of("feed", Reach.WHOLE), List.of());
        var brief = new Recipe(
                plan,
                new Schedule(Duration.ofHours(2), Duration.ofHours(2), Duration.ZERO),
                null,
                SpikeDetector.defaults("UTC"));
        try (var rig = new LiveRig(state)) {
            long day = rig.clock.get();
            rig.start(brief, false);
            rig.post("first", "a", day, "in time");
            rig.pass(8 * HOUR);
            rig.stop();

            var longer = new Recipe(plan, Schedule.DEFAULT, null, brief.detector());
            rig.start(longer, false);
            rig.pass(4 * HOUR);
            rig.post("sealed", "b", day + HOUR, "for an hour that was sealed before the change");
            rig.post("open", "c", day + 7 * HOUR, "in time only by the longer retention");
            rig.pass(HOUR);
            rig.stop();

            rig.roles = Set.of(Role.INGEST);
            rig.start(longer, false);
            rig.post("backlog", "d", day + 8 * HOUR, "taken before the retention is shortened, and counted after");
            rig.feed.cursor("sent");
            await().atMost(Launched.PATIENCE)
                    .until(() -> rig.store().collection().cursorOf(ID, "feed").isPresent());
            rig.stop();
            rig.roles = Role.ALL;
            rig.start(brief, false);
            rig.pass(HOUR);

            assertThat(rig.row("all", Grain.DAY, day).amountOf("posts").count()).isEqualTo(3);
            assertThat(LongStream.range(0, 24).boxed().filter(hour -> {
                        SignalRow row = rig.row("all", Grain.HOUR, day + hour * HOUR);
                        return row != null && row.amountOf("posts").count() == 1;
                    }))
                    .containsExactly(0L, 7L, 8L);
        }
    }

    private static long postsOfItsWeek(JsonNode issue) {
        JsonNode weeks = issue.get("weeks");
        return weeks.get(weeks.size() - 1).at("/signals/posts/count").asLong();
    }

    private static void awaitRows(LiveRig rig, String table, int rows) {
        await().atMost(Launched.PATIENCE)
                .untilAsserted(() ->
                        assertThat(rig.query("select count(*) from " + table)).containsExactly(Integer.toString(rows)));
    }

    private static JsonNode call(WebServer web, String method, String route, Object body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(web.link(ID)).resolve("/api/v1/" + route + "dataset=" + ID))
                .header("Authorization", "Bearer token")
                .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(Json.write(body)));
        var response = HttpClient.newHttpClient().send(request.build(), BodyHandlers.ofByteArray());
        assertThat(response.statusCode()).as(new String(response.body(), UTF_8)).isBetween(200, 204);
        return response.body().length == 0 ? null : Json.read(response.body(), JsonNode.class);
    }
}
