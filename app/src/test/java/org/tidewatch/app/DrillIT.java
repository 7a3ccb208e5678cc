package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.InventedArchive.Row;

/** Plays a period from a folder and a pipe, newest first, and verifies it at full speed in another state folder. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a POSIX shell script")
@Tag("slow")
class DrillIT {
    private static final LocalDate FROM = InventedArchive.FIRST.plusDays(17);
    private static final LocalDate TO = InventedArchive.FLOOD.plusDays(18);

    @TempDir
    Path folder;

    private final List<String> messages = new CopyOnWriteArrayList<>();
    private HttpServer slack;

    @BeforeEach
    void listen() throws IOException {
        slack = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        slack.createContext("/", exchange -> {
            messages.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        slack.start();
        Files.writeString(
                folder.resolve("url"), "http://127.0.0.1:" + slack.getAddress().getPort());
        Files.writeString(folder.resolve("team.yaml"), "delivery: {recipients: {slack: {url: {file: url}}}}");
    }

    @AfterEach
    void stop() {
        slack.stop(0);
    }

    @Test
    void daysAndAlertsAppearInTurnAndEndAsThoseOfAnUnpacedReplay() throws Exception {
        var rows = new ArrayList<>(InventedArchive.rows(60));
        // Quiet weeks after the flood, in which its alert must be there already.
        for (Row row : List.copyOf(rows.subList(0, 60 * 20))) {
            rows.add(new Row(row.id() + 10_000, row.author(), row.time().plus(Duration.ofDays(40)), row.text()));
        }
        Collections.reverse(rows);
        InventedArchive.write(Files.createDirectory(folder.resolve("posts")).resolve("a.psv"), rows.subList(0, 2000));
        InventedArchive.write(folder.resolve("piped.psv"), rows.subList(2000, rows.size()), "broken line");

        try (var drill = new Launched(
                folder,
                ("replay posts - --no-scoring --topic flood=flood --from %s --to %s --speed 400000 --serve --port 0"
                                + " --manifest m.json --notify team.yaml")
                        .formatted(FROM, TO)
                        .split(" "))) {
            try (var in = drill.process.getOutputStream()) {
                Files.copy(folder.resolve("piped.psv"), in);
            }
            var alertsByDaysShown = new TreeMap<Integer, Integer>();
            await().atMost(Launched.PATIENCE)
                    .pollInterval(Duration.ofMillis(400))
                    .until(() -> {
                        boolean ended = drill.out().contains("Alerts: ");
                        int alerts = drill.api("alerts", "").get("alerts").size();
                        alertsByDaysShown.put(
                                drill.api("signals", "&signal=posts")
                                        .get("points")
                                        .size(),
                                alerts);
                        return ended;
                    });
            assertThat(alertsByDaysShown.lastKey()).isEqualTo(37);
            assertThat(alertsByDaysShown.subMap(1, 37))
                    .as("%s", alertsByDaysShown)
                    .isNotEmpty();
            assertThat(alertsByDaysShown.subMap(1, 37).values())
                    .as("%s", alertsByDaysShown)
                    .contains(1);
            assertThat(drill.out())
                    .contains("2,160 counted", "1,380 filtered", "standard input:", "from " + FROM + " to " + TO);
            assertThat(folder.resolve("state, with spaces/scratch")).isDirectoryNotContaining("glob:**/piped-*");

            String episode = drill.api("episodes", "").at("/episodes/0/id").asText();
            JsonNode explanation = drill.api("episodes/" + episode, "").get("explanation");
            assertThat(explanation.at("/evidence/state").asText()).isEqualTo("complete");
            assertThat(explanation.at("/evidence/read")).isEqualTo(explanation.at("/evidence/posts"));
            await().atMost(Launched.PATIENCE).until(() -> messages.size() >= 2);
            assertThat(messages.get(0))
                    .contains("[Drill] ", "Unusual rise", episode)
                    .doesNotContain("terrified");
            assertThat(messages.get(messages.size() - 1)).contains("is over");

            long own = rows.stream()
                    .filter(row -> row.author().equals("user7")
                            && !row.date().isBefore(FROM)
                            && !row.date().isAfter(TO))
                    .count();
            try (var erase = new Launched(folder, "erase", "--account", "user7")) {
                assertThat(own).isPositive();
                assertThat(erase.exits(0).out()).endsWith("samples of replays: " + own + "\n");
            }
        }

        Files.move(folder.resolve("piped.psv"), folder.resolve("posts/b.psv"));
        try (var verify = new Launched(folder, "verify", "m.json", "posts", "--data", "elsewhere")) {
            assertThat(verify.exits(0).out()).contains("Verified");
            assertThat(folder.resolve("elsewhere/kafka")).isDirectoryNotContaining("glob:**/tidewatch.*");
        }
        try (var list = new Launched(folder, "datasets", "--data", "elsewhere")) {
            assertThat(list.exits(0).out()).isEmpty();
        }
    }
}
