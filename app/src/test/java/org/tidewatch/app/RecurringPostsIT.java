package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;
import org.tidewatch.core.Json;

/** A replay keeps no state for most posts, and must still find the ones that another input names, in any order. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class RecurringPostsIT {
    private static final String POST = "app.bsky.feed.post";
    private static final String NOON = "2025-03-03T12:00:00Z";
    private static final long EVENING_MICROS = 1_741_032_000_000_000L;

    private final List<String> lines = new ArrayList<>();

    @Test
    void repeatsEditsDeletionsAndRepostsAreCountedInAShuffledArchive(@TempDir Path folder) throws Exception {
        // Author n has the posts n and n + 1000.
        for (int number = 0; number < 2000; number++) {
            write(number, "create", "3k22222222222", "rain");
        }
        for (int number = 0; number < 100; number++) {
            write(number, "create", "3k22222222222", "rain");
            write(100 + number, "update", "3k22222222223", "sun");
            commit(200 + number, Map.of("collection", POST, "operation", "delete", "rkey", "k" + (200 + number)));
            event(300 + number, "account", Map.of("active", false, "status", "deleted"));
            repost(400 + number);
            repost(200 + number);
        }
        Collections.shuffle(lines, new Random(1));
        Path archive = Files.write(folder.resolve("posts.jsonl"), lines);
        Path out = folder.resolve("out.csv");

        Ran.exits(
                0,
                "replay",
                archive,
                "--no-scoring",
                "--topic=rain=rain",
                "--out",
                out,
                "--data",
                folder.resolve("state"));

        // The count and its total, the authors and their total, and the reposts.
        assertThat(Files.readString(out))
                .contains(
                        "2025-03-03,all,posts,1700,1700,900,900,200,", "2025-03-03,rain,posts,1600,1700,900,900,100,");
    }

    private void write(int number, String operation, String revision, String text) {
        var record = Map.of("createdAt", NOON, "text", text);
        commit(
                number,
                Map.of(
                        "collection",
                        POST,
                        "operation",
                        operation,
                        "rkey",
                        "k" + number,
                        "rev",
                        revision,
                        "record",
                        record));
    }

    private void repost(int number) {
        var record = Map.of(
                "createdAt", NOON, "subject", Map.of("uri", "at://" + authorOf(number) + "/" + POST + "/k" + number));
        commit(
                999,
                Map.of(
                        "collection",
                        "app.bsky.feed.repost",
                        "operation",
                        "create",
                        "rkey",
                        "r" + number,
                        "rev",
                        "3k22222222222",
                        "record",
                        record));
    }

    private void commit(int number, Map<String, ?> commit) {
        event(number, "commit", commit);
    }

    private void event(int number, String kind, Map<String, ?> body) {
        lines.add(Json.text(Map.of("did", authorOf(number), "time_us", EVENING_MICROS, "kind", kind, kind, body)));
    }

    private static String authorOf(int number) {
        return "did:plc:author" + number % 1000;
    }
}
