package org.tidewatch.app;

import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.pipeline.Recipe;

/** What users read of data sets in which most series are empty, pinned while every zero was a stored row. */
class PinnedOutputsIT {
    private static final List<String> WORDS = List.of("rain", "sun", "wind", "snow", "hail", "fog", "never");
    private static final List<String> REGIONS = List.of("north", "south", "Zürich");

    @TempDir
    private Path state;

    @Test
    void aSparseArchive(@TempDir Path folder) throws Exception {
        var command = new ArrayList<Object>(List.of("replay", archiveIn(folder), "--no-scoring", "--name", "sparse"));
        command.addAll(List.of("--split-by", "region", "--zone", "Europe/Vienna", "--data", state));
        WORDS.forEach(word -> command.addAll(List.of("--topic", word + "=" + word)));
        Ran.exits(0, command.toArray());

        try (var rig = new LiveRig(state)) {
            new PinnedOutputs(rig, "sparse")
                    .assertAsIn("archive", List.of("topic=rain", "topic=never", "topic=sun&split=south"));
        }
    }

    @Test
    void aLiveRunWithAGapADeletionAndATopicThatCameLater() throws Exception {
        var plan = new Plan(
                Map.of("rain", "rain", "never", "never"),
                "UTC",
                Scorer.OFF.fingerprint(),
                Map.of("feed", Reach.WHOLE, "other", Reach.WHOLE, "chosen", Reach.FILTERED),
                List.of("en", "de"));
        try (var rig = new LiveRig(state)) {
            var other = rig.source("other");
            var chosen = rig.source("chosen");
            rig.start(new Recipe(plan, Schedule.DEFAULT, null, SpikeDetector.defaults("UTC")), false);
            long start = rig.clock.get();
            rig.post("1", "ada", start, "rain and sun");
            rig.post("2", "bo", start, "wind");
            other.get().accept(post("3", start, "rain", "de"));
            chosen.get().accept(post("4", start, "sun", "en"));
            rig.pass(5 * HOUR / 2, other.get(), chosen.get());
            rig.pass(2 * HOUR);
            rig.clock.addAndGet(3 * HOUR);
            rig.post("5", "ada", rig.clock.get(), "sun");
            rig.post("6", "cy", rig.clock.get(), "rain");
            rig.pass(DAY, other.get());

            rig.changeTopics(Map.of("rain", "rain", "sun", "sun", "snow", "snow"));
            rig.feed.accept(new Item.RawDeletion("6"));
            rig.post("7", "bo", start + HOUR, "snow");
            rig.pass(2 * DAY - 2 * HOUR, other.get(), chosen.get());
            rig.awaitCounted();

            new PinnedOutputs(rig, "Live")
                    .assertAsIn(
                            "live",
                            List.of(
                                    "topic=all",
                                    "topic=never",
                                    "topic=sun&source=chosen",
                                    "topic=snow&source=feed&language=en",
                                    "topic=rain&language=de"));
        }
    }

    private static Item post(String id, long time, String text, String language) {
        return new Item.RawPost(id, id, 0, "author " + id, Instant.ofEpochMilli(time), text, language, false);
    }

    /** Seven weeks across a change of the clocks, with two days missing and a spike on the last. */
    private static Path archiveIn(Path folder) throws IOException {
        var random = new Random(1);
        var lines = new ArrayList<>(List.of("id,created_at,author,region,text"));
        for (int day = 0; day < 49; day++) {
            int posts = day == 10 || day == 11 ? 0 : day == 48 ? 160 : 60;
            for (int post = 0; post < posts; post++) {
                boolean spike = post >= 60;
                lines.add("%s,%sT%02d:30:00Z,author %s,%s,%s"
                        .formatted(
                                lines.size(),
                                LocalDate.of(2023, 3, 1).plusDays(day),
                                spike ? 9 : 8 + random.nextInt(4),
                                random.nextInt(500),
                                REGIONS.get(spike ? 0 : random.nextInt(random.nextInt(3) + 1)),
                                spike ? "rain" : random.nextInt(10) > 0 ? "1234" : WORDS.get(random.nextInt(6))));
            }
        }
        return Files.write(folder.resolve("posts.csv"), lines);
    }
}
