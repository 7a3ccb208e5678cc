package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.InventedArchive.Row;
import org.tidewatch.ingest.demo.DemoStream;
import org.tidewatch.scorer.custom.SignalFile;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a POSIX shell script")
class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void replayCountsAlertsAndDoesNotMindTheOrder() throws Exception {
        List<Row> rows = InventedArchive.rows(60);
        InventedArchive.write(folder.resolve("sorted.psv"), rows, "broken line");
        Files.writeString(
                folder.resolve("own.json"), SignalFile.text(InventedSignal.sameAs("own", InventedArchive.FLOOD_TEXT)));
        try (var replay = new Launched(
                folder,
                "replay",
                "sorted.psv",
                "--topic",
                "=flood=flood*",
                "--signal",
                "own.json",
                "--out",
                "a.csv",
                "--alerts",
                "a-alerts.csv")) {
            replay.exits(0);
            assertThat(replay.out())
                    .contains("2,341 inputs", "2,340 counted", "1 rejected", "Days with no post: 1, missing");
            assertThat(replay.err()).containsPattern("sorted.psv:\\d+: the row has 1 fields and the header has 4");
        }
        List<Row> day = rows.stream()
                .filter(row -> row.date().equals(InventedArchive.FLOOD))
                .toList();
        List<Row> flood =
                day.stream().filter(row -> row.text().contains("Flood")).toList();
        String signals = Files.readString(folder.resolve("a.csv"));
        assertThat(signals)
                .contains("%s,'=flood,posts,%d,60,%d,%d,0,1,"
                        .formatted(InventedArchive.FLOOD, flood.size(), authorsOf(flood), authorsOf(day)))
                .contains("%s,all,own.same,%d,60,%d,%d,0,1,"
                        .formatted(InventedArchive.FLOOD, flood.size(), authorsOf(flood), authorsOf(day)))
                .contains(",'=flood,posts,0,60,0,")
                .doesNotContain(InventedArchive.EMPTY.toString());
        assertThat(Files.readString(folder.resolve("a-alerts.csv")))
                .contains(
                        InventedArchive.FLOOD + ",'=flood,posts," + authorsOf(flood),
                        InventedArchive.FLOOD + ",all,own.same," + authorsOf(flood),
                        InventedArchive.FLOOD + ",all,emotion.fear,");

        var shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, new Random(2));
        InventedArchive.write(folder.resolve("one.psv"), shuffled.subList(0, 1500));
        InventedArchive.write(folder.resolve("two.psv"), shuffled.subList(1000, rows.size()));
        try (var replay = new Launched(
                folder,
                "replay",
                "two.psv",
                "one.psv",
                "--topic",
                "=flood=flood*",
                "--signal",
                "own.json",
                "--out",
                "b.csv",
                "--alerts",
                "b-alerts.csv",
                "--serve")) {
            await().atMost(Launched.PATIENCE)
                    .until(() -> replay.out().contains("Alerts: ") || !replay.process.isAlive());
            assertThat(replay.out()).contains("2,340 counted", "500 repeat");
            JsonNode week = replay.api("signals", "&signal=posts&grain=week").at("/points/1/signals/posts");
            List<Row> inWeek = rows.stream()
                    .filter(row -> !row.date().isBefore(LocalDate.of(2024, 3, 4))
                            && row.date().isBefore(LocalDate.of(2024, 3, 11)))
                    .toList();
            assertThat(week.get("count").asLong()).isEqualTo(420);
            assertThat(week.get("authors").asLong()).isEqualTo(authorsOf(inWeek));
            assertThat(replay.api("expected", "&signal=own.same").get("bands")).isNotEmpty();
            String episode = replay.api("expected", "&signal=own.same")
                    .at("/alerts/0/episode")
                    .asText();
            assertThat(replay.api("episodes/" + episode, "").toString())
                    .contains("{\"signal\":\"own.same\",\"posts\":");
        }
        assertThat(folder.resolve("b.csv")).hasSameBinaryContentAs(folder.resolve("a.csv"));
        assertThat(withoutKinds(folder.resolve("b-alerts.csv")))
                .isEqualTo(withoutKinds(folder.resolve("a-alerts.csv")));
    }

    /** Only a replay with a sample can read the posts behind a custom signal's peak, and the kind rests on them. */
    private static List<List<String>> withoutKinds(Path alerts) throws IOException {
        List<List<String>> rows = Files.readAllLines(alerts).stream()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        int kind = rows.get(0).indexOf("kind");
        return rows.stream().map(row -> row.subList(0, kind)).toList();
    }

    @Test
    void aSplitGivesEachGroupItsOwnCountsAndZeros() throws Exception {
        Files.writeString(folder.resolve("regions.csv"), """
                user,region,created_at,text
                ada,north,2024-03-01T10:00:00Z,rain
                bo,north,2024-03-01T11:00:00Z,sun
                cy,=south,2024-03-01T12:00:00Z,rain
                di,=south,2024-03-02T12:00:00Z,rain
                """);
        try (var replay = new Launched(
                folder,
                "replay",
                "regions.csv",
                "--no-scoring",
                "--topic",
                "rain=rain",
                "--split-by",
                "region",
                "--out",
                "a.csv")) {
            replay.exits(0);
        }
        assertThat(Files.readAllLines(folder.resolve("a.csv")))
                .filteredOn(line -> line.contains(",rain,posts,"))
                .map(line -> line.replaceAll(",rain,posts,(\\d+),(\\d+),.*,", " $1 of $2 "))
                .containsExactly(
                        "2024-03-01 2 of 3 ",
                        "2024-03-01 1 of 1 '=south",
                        "2024-03-01 1 of 2 north",
                        "2024-03-02 1 of 1 ",
                        "2024-03-02 1 of 1 '=south",
                        "2024-03-02 0 of 0 north");
    }

    @Test
    void theDemoFindsItsEventsShowsItsOutageAndStopsCleanly() throws Exception {
        Path state = folder.resolve("state, with spaces");
        try (var busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var demo = new Launched(folder, "demo", "--port", Integer.toString(busy.getLocalPort()))) {
            assertThat(demo.link().getPort()).isNotEqualTo(busy.getLocalPort());
            try (var second = new Launched(folder, "demo")) {
                assertThat(second.exits(1).err()).contains("Another Tidewatch process", "--data");
            }
            await().atMost(Launched.PATIENCE)
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() ->
                            demo.api("signals", "&signal=posts").get("points").size() > DemoStream.HISTORY_DAYS);
            JsonNode signals = demo.api("signals", "&signal=posts");
            JsonNode days = signals.get("points");
            assertThat(signals.get("synthetic").asBoolean()).isTrue();
            assertThat(days.get(10).at("/signals/posts/count").asInt()).isBetween(200, 400);
            assertThat(days.get(10).get("stage").asText()).isEqualToIgnoringCase("sealed");
            assertThat(days.get(DemoStream.OUTAGE_DAY).get("coverage").asDouble())
                    .isEqualTo(0.5);
            assertThat(days.get(DemoStream.OUTAGE_DAY + 1).get("missing").asBoolean())
                    .isTrue();
            JsonNode regional = demo.api("signals", "&signal=posts&origin=" + DemoStream.REGION)
                    .get("points");
            assertThat(regional.get(DemoStream.REGIONAL_DAY)
                            .at("/signals/posts/count")
                            .asInt())
                    .isGreaterThan(2
                            * regional.get(DemoStream.REGIONAL_DAY - 7)
                                    .at("/signals/posts/count")
                                    .asInt());
            for (DemoStream.Event event : List.of(DemoStream.STORM, DemoStream.DEATH, DemoStream.STRIKE)) {
                String date = days.get(event.day()).get("start").asText().substring(0, 10);
                await().atMost(Launched.PATIENCE)
                        .untilAsserted(() ->
                                assertThat(demo.api("alerts", "").toString()).contains(date));
            }
            String regionalDay =
                    days.get(DemoStream.REGIONAL_DAY).get("start").asText().substring(0, 10);
            await().atMost(Launched.PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    demo.api("episodes", "&topic=all&from=" + regionalDay + "&to=" + regionalDay)
                                            .get("episodes"))
                            .anySatisfy(
                                    episode -> assertThat(episode.get("where").findValuesAsText("code"))
                                            .containsOnly(DemoStream.REGION)));
            await().atMost(Launched.PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    demo.api("themes/emerging", "&topic=all").get("themes"))
                            .anySatisfy(theme -> {
                                assertThat(theme.get("words").toString()).contains("zorvanyl");
                                assertThat(theme.get("episode").isTextual()).isTrue();
                            }));
            Files.writeString(folder.resolve("two.csv"), "date,text\n2024-03-01,rain\n2024-03-02,sun\n");
            try (var replay = new Launched(folder, "replay", "two.csv", "--no-scoring", "--out", "two.out.csv")) {
                assertThat(replay.exits(0).err()).contains("Handing the work");
                assertThat(folder.resolve("two.out.csv")).content().contains("2024-03-02,all,posts,1,");
            }
            assertThat(demo.api("signals", "&signal=posts").get("points").size())
                    .isGreaterThan(DemoStream.HISTORY_DAYS);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state)))
                    .isEqualTo("rwx------");
        }
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().command().stream()))
                .noneMatch(command -> command.startsWith(state.toString()));
    }

    @Test
    void scorePrintsALineForEachTextInOrder() throws Exception {
        try (var score = new Launched(folder, "score")) {
            score.process.getOutputStream().write("I am so scared and terrified in Innsbruck\n".getBytes(UTF_8));
            score.process.getOutputStream().flush();
            await().atMost(Launched.PATIENCE).until(() -> score.out().endsWith("\n"));
            score.process.getOutputStream().write("\nWhat a wonderful day, I am so happy 😊\n".getBytes(UTF_8));
            List<JsonNode> lines = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(score.exits(0).out())
                    .readAll();
            assertThat(lines).map(line -> line.get("id").asText()).containsExactly("1", "2", "3");
            assertThat(lines.get(0).get("signals").toString()).contains("emotion.fear", "sentiment.negative");
            assertThat(lines.get(0).get("scores")).hasSize(20);
            assertThat(lines.get(1).get("scores")).isEmpty();
            assertThat(lines)
                    .map(line -> line.get("places").toString())
                    .containsExactly("[\"AT\",\"AT-7\"]", "[]", "[]");
            assertThat(lines.get(2).get("signals").toString()).contains("emotion.happiness");
        }
    }

    @Test
    void evaluateComparesTheModelWithAFilesLabels() throws Exception {
        Files.writeString(folder.resolve("labelled.csv"), """
                Text;Label
                I am so scared and terrified;fear
                What a wonderful day, I am so happy;happiness
                I am delighted and so happy;fear
                """);
        try (var evaluate = new Launched(folder, "evaluate", "labelled.csv", "--forced-choice")) {
            assertThat(evaluate.exits(0).out()).containsIgnoringCase("accuracy").contains("emotion.fear", "0.667");
        }
    }

    @Test
    void mistakesAreNamedBeforeAnythingStarts() throws Exception {
        InventedArchive.write(folder.resolve("posts.psv"), List.of());
        assertThat(refusal(1, "replay", "posts.psv", "gone.csv")).contains("gone.csv: no such file");
        assertThat(refusal(2, "replay", "posts.psv", "--topic", "t=a AND (b")).contains("character 7", "never closed");
        assertThat(refusal(2, "replay", "posts.psv", "--zone", "Mars/Olympus")).contains("--zone", "Mars/Olympus");
        Files.copy(folder.resolve("posts.psv"), folder.resolve("copy.csv"));
        assertThat(refusal(1, "replay", "copy.csv", "--out", "copy.csv")).contains("would overwrite");
        assertThat(refusal(1, "replay", "posts.psv", "--data", ".")).contains("holds other files");
        assertThat(refusal(2, "run")).contains("--source");
        assertThat(refusal(1, "erase", "--post", "1")).contains("no live data");
        assertThat(folder.resolve("state, with spaces")).doesNotExist();
    }

    private String refusal(int status, String... arguments) throws Exception {
        try (var launched = new Launched(folder, arguments)) {
            return launched.exits(status).err();
        }
    }

    private static long authorsOf(List<Row> rows) {
        return rows.stream().map(Row::author).distinct().count();
    }
}
