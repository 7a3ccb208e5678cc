package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;

@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class ModelChangeIT {
    @Test
    void aBacklogIsScoredByTheModelThatItWasCollectedFor(@TempDir Path state) throws Exception {
        // The later settings cannot suggest this precision, so the job has to find what ingest noted.
        Recipe earlier =
                recipeOf(new ScorerSettings(Map.of(), Precision.FP32, Device.CPU, 2).withBundledAs(ModelChoice.MINILM));
        Recipe later = recipeOf(ScorerSettings.defaults());
        try (var rig = new LiveRig(state)) {
            long start = rig.clock.getAndAdd(HOUR);
            rig.roles = Set.of(Role.INGEST);
            rig.start(earlier, false);
            rig.post("1", "ada", start, "I am so sad and lonely tonight");
            rig.post("2", "bo", start, "What a wonderful morning it is");
            rig.feed.covered(new Span(start, start + HOUR));
            rig.feed.cursor("both");
            await().atMost(Launched.PATIENCE)
                    .until(() -> rig.store().collection().cursorOf(ID, "feed").equals(Optional.of("both")));
            rig.stop();

            rig.roles = Role.ALL;
            rig.start(later, false);
            rig.post("3", "cy", start, "The bus was on time");
            rig.pass(HOUR);

            assertThat(rig.store().signals().of(ID, "all", Slice.ALL, Grain.DAY, new Span(start, start + 1)))
                    .map(stored -> Map.entry(
                            stored.row().series().version(),
                            stored.row().totalOf("emotion.sadness").count()))
                    .containsExactlyInAnyOrder(Map.entry(versionOf(earlier), 2L), Map.entry(versionOf(later), 1L));
        }
    }

    private static Recipe recipeOf(ScorerSettings scoring) {
        var plan = new Plan(Map.of(), "UTC", "", Map.of("feed", Reach.WHOLE), List.of());
        return new Recipe(plan, Schedule.DEFAULT, scoring, SpikeDetector.defaults("UTC")).withPresentModel();
    }

    private static String versionOf(Recipe recipe) {
        return recipe.plan().versions().get(0).id();
    }
}
