package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.HOUR;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.runtime.doctor.DiskEstimate;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ScorerSettings;

/** Measures what each further post takes on disk, when every post has a new author. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class DiskUseIT {
    private static final int FIRST = 1_000;
    private static final int POSTS = Integer.getInteger("tidewatch.posts", 10_000);

    private record Bytes(long kafka, long store, long job) {}

    private final Random random = new Random(1);

    @Test
    void theEstimateHolds(@TempDir Path state) throws Exception {
        List<String> words = Files.readAllLines(Path.of("../training/heldout/emotion-events.tsv")).stream()
                .flatMap(line -> List.of(line.split("\\s+")).stream())
                .toList();
        ScorerSettings scoring = ScorerSettings.defaults();
        var plan = new Plan(Map.of("some", "my"), "UTC", "", Map.of("feed", Reach.WHOLE), List.of("en", "de"));
        try (var rig = new LiveRig(state)) {
            rig.start(
                    new Recipe(plan, Schedule.DEFAULT, scoring, SpikeDetector.defaults("UTC")).withPresentModel(),
                    false);
            Bytes before = after(0, FIRST, words, rig);
            Bytes after = after(FIRST, FIRST + POSTS, words, rig);
            var each = new Bytes(
                    (after.kafka - before.kafka) / POSTS,
                    (after.store - before.store) / POSTS,
                    (after.job - before.job) / POSTS);
            System.out.println("For each post: " + each);
            assertThat(each.kafka + each.store).isBetween(DiskEstimate.TEXT_BYTES / 2, DiskEstimate.TEXT_BYTES);
            // The job's files depend on when they were last merged.
            assertThat(each.job).isBetween(DiskEstimate.STATE_BYTES / 3, DiskEstimate.STATE_BYTES * 3 / 2);
        }
    }

    private Bytes after(int from, int to, List<String> words, LiveRig rig) throws Exception {
        for (int i = from; i < to; i++) {
            String text = random.ints(25, 0, words.size()).mapToObj(words::get).collect(Collectors.joining(" "));
            rig.post("post " + i, "author " + i, rig.clock.get(), text);
        }
        rig.pass(HOUR / 4);
        await().atMost(Launched.PATIENCE)
                .until(() -> rig.query("select count(*) from evidence").equals(List.of(Integer.toString(to))));
        File[] posts = rig.folder
                .resolve("kafka")
                .toFile()
                .listFiles((folder, name) -> name.contains(DataSet.LIVE.postsTopic()));
        return new Bytes(
                Stream.of(posts).mapToLong(FileUtils::sizeOf).sum(),
                Long.parseLong(
                        rig.query("select pg_total_relation_size('evidence')").get(0)),
                sizeOf(rig.folder.resolve("checkpoints")) + sizeOf(rig.folder.scratch()));
    }

    /** The job deletes files meanwhile. */
    private static long sizeOf(Path folder) {
        return await().ignoreExceptions().until(() -> FileUtils.sizeOf(folder.toFile()), size -> true);
    }
}
