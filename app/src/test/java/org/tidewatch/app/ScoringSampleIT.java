package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.work.ScoringChoices;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.sink.evidence.EvidenceSamples;
import org.tidewatch.sink.evidence.ValidationSamples;
import org.tidewatch.sink.themes.ThemeEvidence;

/** Runs that score their topics and a sample, with the real model. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class ScoringSampleIT {
    private static final ScoringSample SAMPLE = new ScoringSample(0.2, 7);
    private static final int POSTS = 400;
    private static final long HOUR = Duration.ofHours(1).toMillis();

    @TempDir
    private Path folder;

    /** A tenth are about a flood, and those are the only ones with fear. */
    private static String textOf(int post) {
        return post % 10 == 0
                ? "I am so scared and terrified of the flood at the bakery, day " + post
                : "The bakery on the corner opens at nine in the morning, day " + post;
    }

    @Test
    void aReplayHasTheTopicOfTheFullOneAndIsVerifiedElsewhere() throws Exception {
        var lines = new ArrayList<>(List.of("id,author,created_at,text"));
        IntStream.range(0, POSTS)
                .forEach(i -> lines.add("%d,a%d,2026-03-02T12:00:00Z,\"%s\"".formatted(i, i % 90, textOf(i))));
        Path posts = Files.write(folder.resolve("posts.csv"), lines);
        Path state = folder.resolve("state");
        Path full = folder.resolve("full.csv");
        Path days = folder.resolve("days.csv");
        Path manifest = folder.resolve("manifest.json");
        Path themes = folder.resolve("themes.csv");

        Ran.exits(0, "replay", posts, "--topic", "flood=flood", "--data", state, "--out", full);
        Ran.exits(
                0,
                "replay",
                posts,
                "--topic",
                "flood=flood",
                "--data",
                state,
                "--out",
                days,
                "--name",
                "part",
                "--score-sample",
                "20%",
                "--score-seed",
                "7",
                "--manifest",
                manifest,
                "--themes",
                themes);
        Ran.exits(0, "verify", manifest, posts, "--data", folder.resolve("elsewhere"));

        assertThat(exactFiguresIn(days)).hasSizeGreaterThan(20).isEqualTo(exactFiguresIn(full));
        assertThat(Files.readAllLines(days).get(0)).endsWith("share,share_low,share_high,mean_score,sample_rate");
        assertThat(Files.readString(manifest)).contains("\"rate\" : 0.2");
        try (var rig = new LiveRig(state)) {
            assertThat(rig.query("""
                    select concat_ws(' ', topic, signal, total = round(sample_rate * 400), sample_rate = 1,
                        share_low < 0.1 and share_high > 0.1)
                    from report_series where data_set = 'part' and grain = 'day' and language = '*' and status <> 'missing'
                        and signal in ('posts', 'emotion.fear') order by 1
                    """))
                    .containsExactly(
                            "all emotion.fear t f t",
                            "all posts t t f",
                            "flood emotion.fear f t f",
                            "flood posts t t t");
        }
    }

    @Test
    void aLiveRunKeepsItsEvidenceAndANewTopicUnbiased() throws Exception {
        Recipe usual = Recipe.of(Map.of(), ZoneId.of("UTC"), Choices.settingsOf(ScoringChoices.USUAL, 1));
        Plan plan = new Plan(
                        Map.of("flood", "flood"), "UTC", usual.plan().model(), Map.of("feed", Reach.WHOLE), List.of())
                .sampling(SAMPLE);
        long drawn =
                IntStream.range(0, POSTS).filter(i -> SAMPLE.draws("p" + i)).count();
        long drawnOfFlood = IntStream.range(0, POSTS)
                .filter(i -> i % 10 == 0 && SAMPLE.draws("p" + i))
                .count();
        try (var rig = new LiveRig(folder)) {
            rig.start(new Recipe(plan, Schedule.DEFAULT, usual.scoring(), usual.detector()), false);
            long start = rig.clock.get();
            IntStream.range(0, POSTS).forEach(i -> rig.post("p" + i, "a" + i, start, textOf(i)));
            rig.pass(HOUR);
            rig.changeTopics(Map.of("flood", "flood", "bread", "bakery"));

            assertThat(rig.row("flood", Grain.DAY, start)
                            .amountOf("emotion.fear")
                            .count())
                    .isEqualTo(40);
            for (String topic : List.of("all", "bread")) {
                SignalRow row = rig.row(topic, Grain.DAY, start);
                assertThat(row.amountOf("posts").authors()).isEqualTo(POSTS);
                assertThat(row.totalOf("emotion.fear").count()).isEqualTo(drawn);
                assertThat(row.amountOf("emotion.fear").count()).isEqualTo(drawnOfFlood);
            }
            SeriesVersion all = plan.versions().get(0);
            var hour = new Span(start, start + HOUR);
            var fear = new EvidenceSamples.Selection(LiveRig.ID, all, Slice.ALL, "emotion.fear", hour);
            assertThat(rig.store().samples().posts(fear, 1000)).hasSize((int) drawnOfFlood);
            assertThat(rig.store().samples().posts(fear.withAnySignal(), 1000)).hasSize(POSTS);
            var scope =
                    new ThemeEvidence.Scope(LiveRig.ID, List.of(all.id()), List.of(all.id()), List.of("feed"), true);
            assertThat(rig.store().themeEvidence().posts(scope, hour, 1)).hasSize((int) drawn);
            rig.store()
                    .validation()
                    .draw(new ValidationSamples.Order(LiveRig.ID, all, Slice.ALL, Task.EMOTION, hour, POSTS, 1), null);
            assertThat(rig.query("select count(*) from sample_post")).containsExactly("" + drawn);
        }
    }

    /** Up to the version, the rows of the topic and the volume of {@code all}. */
    private static List<String> exactFiguresIn(Path file) throws Exception {
        return Files.readAllLines(file).stream()
                .filter(row -> row.contains(",flood,") || row.contains(",all,posts,"))
                .map(row -> row.substring(0, row.indexOf(",v")))
                .toList();
    }
}
