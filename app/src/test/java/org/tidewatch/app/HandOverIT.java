package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.ingest.demo.DemoStream;

/** Commands beside a process that holds the state folder. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a POSIX shell script")
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true")
class HandOverIT {
    private static final String POSTS = """
            user,created_at,text
            ada,2024-03-01T10:00:00Z,rain
            bo,2024-03-02T11:00:00Z,sun
            cy,never,rain
            """;

    @TempDir
    Path folder;

    @Test
    void serveDoesTheWorkOfOtherCommands() throws Exception {
        Files.writeString(folder.resolve("posts.csv"), POSTS);
        try (var serve = new Launched(folder, "serve", "--port", "0")) {
            serve.link();
            assertThat(state().resolve("kafka")).doesNotExist();
            try (var slow = replay("posts.csv", "--name", "slow", "--speed", "1")) {
                awaitSaying(slow, "Playing");
                try (var piped = replay("-", "--name", "piped", "--out", "a.csv")) {
                    piped.process.getOutputStream().write(POSTS.getBytes(UTF_8));
                    assertThat(piped.exits(0).err()).contains("Handing", "standard input:4:");
                }
                assertThat(ran(0, "datasets").out()).contains("slow", "piped");
            }
            assertThat(Files.readString(folder.resolve("a.csv"))).contains("2024-03-02,all,posts,1,");
            assertThat(state().resolve("tidewatch.inputs")).isEmptyDirectory();
            assertThat(ran(0, "datasets").out()).contains("piped").doesNotContain("slow");
            assertThat(ran(1, "replay", "posts.csv", "--no-scoring", "--name", "piped")
                            .err())
                    .contains("Choose another --name");
            assertThat(ran(0, "verify", "piped", "posts.csv").out()).contains("Verified");

            try (var orphan = replay("posts.csv", "--name", "orphan", "--speed", "20000")) {
                awaitSaying(orphan, "Playing");
                serve.kill();
                assertThat(orphan.exits(0).out()).contains("2 counted");
                assertThat(orphan.err()).contains("Resuming");
            }
        }
        awaitNoServer();
    }

    @Test
    void theSameReplayReopensItsDataSet() throws Exception {
        Files.writeString(folder.resolve("posts.csv"), POSTS);
        var summaries = new ArrayList<String>();
        for (int run = 0; run < 2; run++) {
            try (var replay = replay("posts.csv", "--serve", "--port", "0")) {
                awaitSaying(replay, "stays open");
                summaries.add(replay.link().getQuery() + replay.out().replaceFirst("Dashboard: .*", ""));
            }
        }
        assertThat(summaries.get(1)).contains("2 counted", "posts.csv:4:").isEqualTo(summaries.get(0));
    }

    @Test
    void theDemoKeepsItsNotesAcrossABackupAKillAndAReplay() throws Exception {
        Files.writeString(folder.resolve("posts.csv"), POSTS);
        try (var demo = new Launched(folder, "demo", "--port", "0")) {
            URI notes = demo.link().resolve("/api/v1/notes?dataset=demo");
            String token = Files.readString(state().resolve("dashboard.secret")).strip();
            var request = HttpRequest.newBuilder(notes)
                    .header("Authorization", "Bearer " + token)
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(
                            "{\"date\":\"%s\",\"text\":\"Still here\"}".formatted(LocalDate.now(ZoneOffset.UTC))));
            var answer = HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 201);

            assertThat(ran(0, "backup", "all.zip").err()).contains("to pause", "Saved");
            await().atMost(Launched.PATIENCE).until(() -> demo.out().lines().count() == 2);
            demo.kill();
        }
        ran(0, "replay", "posts.csv", "--no-scoring");
        try (var demo = new Launched(folder, "demo", "--port", "0")) {
            assertThat(demo.api("notes", "").toString()).contains("Still here");
            await().atMost(Launched.PATIENCE)
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() ->
                            demo.api("signals", "&signal=posts").get("points").size() > DemoStream.HISTORY_DAYS);
        }
        awaitNoServer();
    }

    private Launched replay(String... arguments) throws IOException {
        return new Launched(
                folder,
                Stream.concat(Stream.of("replay", "--no-scoring"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private Launched ran(int status, String... arguments) throws Exception {
        try (var launched = new Launched(folder, arguments)) {
            return launched.exits(status);
        }
    }

    private static void awaitSaying(Launched command, String words) throws IOException {
        await().atMost(Launched.PATIENCE).until(() -> command.err().contains(words) || !command.process.isAlive());
        assertThat(command.err()).contains(words);
    }

    private void awaitNoServer() {
        await().atMost(Launched.PATIENCE).until(() -> !Files.exists(state().resolve("postgres/data/postmaster.pid")));
    }

    private Path state() {
        return folder.resolve("state, with spaces");
    }
}
