package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Kills a replay while it counts, and with -Plong at seeded random moments too. It must end as one left in peace. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a POSIX shell script")
@Tag("slow")
class KilledReplayIT {
    private static final int KILLS = Boolean.getBoolean("tidewatch.long") ? 20 : 1;

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void aReplayResumesToTheSameFiles() throws Exception {
        InventedArchive.write(folder.resolve("posts.psv"), InventedArchive.rows(500));
        long started = System.nanoTime();
        try (var replay = replayTo("calm")) {
            replay.exits(0);
        }
        long whole = (System.nanoTime() - started) / 1_000_000;

        try (var replay = replayTo("killed")) {
            await().atMost(Launched.PATIENCE).until(() -> replay.err().contains("% "));
            replay.kill();
        }
        var said = new StringBuilder();
        for (int kills = 1; kills < KILLS; ) {
            try (var replay = replayTo("killed")) {
                if (replay.process.waitFor(random.nextLong(whole), TimeUnit.MILLISECONDS)) {
                    assertSameFiles(replay);
                } else {
                    replay.kill();
                    kills++;
                }
                said.append(replay.err());
            }
        }
        try (var replay = replayTo("killed")) {
            assertSameFiles(replay);
            assertThat(said + replay.err()).contains("Resuming");
        }
    }

    private Launched replayTo(String name) throws Exception {
        return new Launched(
                folder,
                "replay",
                "posts.psv",
                "--topic",
                "flood=flood",
                "--out",
                name + ".csv",
                "--alerts",
                name + "-alerts.csv");
    }

    private void assertSameFiles(Launched replay) throws Exception {
        assertThat(replay.exits(0).out()).contains("19,500 inputs", "19,500 counted");
        for (String ending : List.of(".csv", "-alerts.csv")) {
            assertThat(folder.resolve("killed" + ending)).hasSameBinaryContentAs(folder.resolve("calm" + ending));
            Files.delete(folder.resolve("killed" + ending));
        }
    }
}
