package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Kills a live run at seeded random moments, and compares the outcome with that of a run left in peace. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a POSIX shell script")
class KilledRunIT {
    private static final int KILLS = Boolean.getBoolean("tidewatch.long") ? 20 : 2;

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void aLiveRunLosesAndRepeatsNothing() throws Exception {
        try (var jetstream = new LocalJetstream(500 + 150 * KILLS)) {
            Files.writeString(folder.resolve("t.yaml"), """
                    sources:
                      bluesky: %s
                    topics: {rain: rain}
                    """.formatted(jetstream.settings()));
            List<String> undisturbed;
            long started = System.nanoTime();
            long startUp;
            try (var run = new Launched(folder, "run", "--config", "t.yaml", "--port", "0", "--data", "calm")) {
                run.link();
                startUp = (System.nanoTime() - started) / 1_000_000;
                await().atMost(Launched.PATIENCE)
                        .pollInterval(Duration.ofSeconds(1))
                        .until(() -> postsIn(run) == jetstream.livingPosts());
                // The count passes that value on the way too.
                Thread.sleep(4_000);
                assertThat(postsIn(run)).isEqualTo(jetstream.livingPosts());
                undisturbed = countsOf(run);
            }

            jetstream.pauseMillis = 20;
            for (int kill = 1; kill <= KILLS; kill++) {
                try (var run = new Launched(folder, "run", "--config", "t.yaml", "--port", "0")) {
                    if (kill % 4 == 3) {
                        Thread.sleep(random.nextLong(startUp));
                    } else {
                        run.link();
                        Thread.sleep(1_000 + random.nextInt(5_000));
                    }
                    assertThat(run.process.isAlive()).as(run.err()).isTrue();
                    run.kill();
                }
            }
            jetstream.pauseMillis = 0;
            try (var run = new Launched(folder, "run", "--config", "t.yaml", "--port", "0")) {
                await().atMost(Duration.ofMinutes(2))
                        .pollInterval(Duration.ofSeconds(1))
                        .untilAsserted(() -> assertThat(countsOf(run)).isEqualTo(undisturbed));
                Thread.sleep(3_000);
                assertThat(countsOf(run)).isEqualTo(undisturbed);
            }
            try (var erase = new Launched(folder, "erase", "--post", jetstream.lastPost())) {
                assertThat(erase.exits(0).out()).endsWith(": 1\n");
            }
        }
    }

    private static int postsIn(Launched run) throws Exception {
        return run.api("signals", "&signal=posts")
                .get("points")
                .valueStream()
                .mapToInt(day -> day.at("/signals/posts/count").asInt())
                .sum();
    }

    /** Every signal and the coverage of every bucket. */
    private static List<String> countsOf(Launched run) throws Exception {
        var counts = new ArrayList<String>();
        for (String topic : List.of("all", "rain")) {
            for (String grain : List.of("hour", "day", "week")) {
                Stream<JsonNode> points = run.api("signals", "&topic=" + topic + "&grain=" + grain)
                        .get("points")
                        .valueStream();
                points.filter(point -> !point.get("missing").asBoolean())
                        .forEach(point -> counts.add(
                                topic + grain + point.get("start") + point.get("coverage") + point.get("signals")));
            }
        }
        return counts;
    }
}
