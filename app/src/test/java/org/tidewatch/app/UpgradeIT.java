package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;
import static org.tidewatch.app.RiverTown.SAVED_UNTIL;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.runtime.backup.BackupFile;
import org.tidewatch.runtime.backup.Restore;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.sink.Backtest;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * Takes over three weeks of a {@link RiverTown}, and then edits its query. It counts those weeks by the plan of release
 * 0.1.0, unless {@code TIDEWATCH_TEST_WEEKS} names a backup of them that an earlier release made.
 */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class UpgradeIT {
    private static final String SADNESS = "emotion.sadness";

    /** Longer after the stop than text is held. */
    private static final long UPGRADE = SAVED_UNTIL + 4 * DAY;

    private static final long NEXT_DAY = UPGRADE + 12 * HOUR;
    private static final Span SINCE_UPGRADE = new Span(UPGRADE, UPGRADE + 10 * DAY);

    private LiveRig rig;
    private RiverTown town;

    @Test
    void neitherChangeAlertsAndAThreefoldRiseOnTheNextDayDoes(@TempDir Path state, @TempDir Path earlier)
            throws Exception {
        try (var backup = BackupFile.open(savedWeeks(earlier));
                var folder = StateFolder.open(state)) {
            new Restore(backup, folder, notice -> {}).all();
        }
        try (var started = new LiveRig(state)) {
            rig = started;
            town = new RiverTown(rig);
            upgrade();
            editTwice();
            assertThat(new Backtest(rig.store(), stored(), SINCE_UPGRADE)
                            .episodes(Method.ADAPTIVE, SpikeDetector.DEFAULT_FALSE_ALARMS))
                    .extracting(Episode::id)
                    .containsExactlyInAnyOrderElementsOf(
                            episodes().stream().map(Episode::id).toList());
        }
    }

    private static Path savedWeeks(Path scratch) throws Exception {
        String given = System.getenv("TIDEWATCH_TEST_WEEKS");
        if (given != null) {
            return Path.of(given);
        }
        Recipe present = RiverTown.recipe("flood");
        var models = Task.PRIMARY.stream()
                .collect(Collectors.toMap(task -> task, task -> List.of(ModelChoice.of(ModelChoice.MINILM))));
        var scoring = new ScorerSettings(models, Precision.AUTO, Device.CPU, 2);
        Recipe first = new Recipe(
                        new Plan(
                                present.plan().topics(),
                                present.plan().zone(),
                                "",
                                present.plan().sources(),
                                present.plan().languages()),
                        present.schedule(),
                        scoring,
                        present.detector())
                .withPresentModel()
                .withDeclaredLanguages()
                .withWordRules(WordRules.FIRST);
        RiverTown.save(first, scratch.resolve("state"), scratch.resolve("weeks.zip"));
        return scratch.resolve("weeks.zip");
    }

    private void upgrade() throws Exception {
        // Ingest makes the handovers while no other role runs.
        rig.clock.set(UPGRADE);
        rig.roles = Set.of(Role.INGEST);
        rig.start(RiverTown.recipe("flood"), false);
        awaitComparison();
        await().atMost(Launched.PATIENCE)
                .until(() -> rig.store().evidenceScan().held(ID).isEmpty());
        rig.stop();
        rig.roles = Role.ALL;
        rig.start(RiverTown.recipe("flood"), false);
        town.collect(UPGRADE, NEXT_DAY, 1, 1);
        assertThat(episodes()).isEmpty();
        assertThat(warmingUp()).doesNotContainKeys("all", "flood", "scoring of all", "scoring of flood");

        // Detection now has the handovers from its changelog alone.
        rig.stop();
        rig.start(RiverTown.recipe("flood"), false);
        town.collect(NEXT_DAY, NEXT_DAY + DAY, 3.67, 1);

        // In the topic flood, the change is all that happens.
        assertThat(sadnessOf("flood", NEXT_DAY) / sadnessOf("flood", NEXT_DAY - 6 * DAY))
                .isGreaterThan(1.2);
        assertThat(episodes()).extracting(Episode::topic).containsExactly("all");
        Alert alert = dailyAlert(episodes().get(0), SADNESS);
        assertThat(alert.observed() / alert.expected()).isBetween(2.4, 3.6);
        assertThat(rig.store()
                        .baselines()
                        .bands(ID, "all", Slice.ALL, SADNESS, alert.unit(), Grain.DAY, SINCE_UPGRADE)
                        .get(newest("all").id()))
                .singleElement()
                .satisfies(band -> assertThat(band.expected()).isEqualTo(alert.expected()));
    }

    private void editTwice() {
        long edit = NEXT_DAY + 2 * DAY + 12 * HOUR;
        town.collect(NEXT_DAY + DAY, edit, 1, 1);
        for (String query : List.of("flood OR floods", "flood*")) {
            rig.topics.set(Map.of("flood", query));
            await().atMost(Launched.PATIENCE)
                    .until(() -> newest("flood").query().equals(query));
            awaitComparison();
        }
        var series = new SeriesKey(newest("flood").id(), Slice.ALL);
        await().atMost(Launched.PATIENCE)
                .until(() -> !rig.store()
                        .handovers()
                        .ancestryOf(ID, series)
                        .handovers()
                        .isEmpty());
        long nextDay = edit + 12 * HOUR;
        town.collect(edit, nextDay, 1, 1);
        assertThat(episodes()).hasSize(1);
        assertThat(warmingUp()).doesNotContainKeys("flood", "scoring of flood");

        town.collect(nextDay, nextDay + DAY, 1, 3);
        assertThat(episodes()).extracting(Episode::topic).containsExactly("flood", "all");
        Alert alert = dailyAlert(episodes().get(0), "posts");
        assertThat(alert.observed() / alert.expected()).isBetween(2.6, 3.4);
    }

    private void awaitComparison() {
        await().atMost(Launched.PATIENCE)
                .until(() -> rig.store().handovers().uncomparedPlan(ID).isEmpty());
    }

    private static Alert dailyAlert(Episode episode, String signal) {
        return episode.alerts().stream()
                .filter(member -> member.slice().equals(Slice.ALL))
                .map(Episode.Member::alert)
                .filter(alert -> alert.signal().equals(signal) && alert.bucket().grain() == Grain.DAY)
                .findFirst()
                .orElseThrow();
    }

    private double sadnessOf(String topic, long day) {
        SignalRow row = rig.row(topic, Grain.DAY, day);
        return (double) row.amountOf(SADNESS).count() / row.totalOf(SADNESS).count();
    }

    /** The latest first. */
    private List<Episode> episodes() {
        return rig.store()
                .episodes()
                .latest(ID, stored().topics(), EnumSet.allOf(Episode.State.class), SINCE_UPGRADE, 100);
    }

    private Map<String, Integer> warmingUp() {
        return rig.store().baselines().warmingUp(ID);
    }

    private SeriesVersion newest(String topic) {
        List<SeriesVersion> versions = stored().versionsOf(topic);
        return versions.get(versions.size() - 1);
    }

    private StoredDataSet stored() {
        return rig.store().dataSets().find(ID).orElseThrow();
    }
}
