package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.pipeline.Recipe;

/** Many series with few posts fit the default heap and take little room. */
@Tag("slow")
class SparseSeriesIT {
    private static final Instant NEW_YEAR = Instant.parse("2023-01-01T00:00:00Z");

    @TempDir
    private Path state;

    @Test
    void aYearOfTenTopicsWithAPostADayTakesUnderFiveMegabytes(@TempDir Path folder) throws Exception {
        var lines = new ArrayList<>(List.of("created_at,text"));
        IntStream.range(0, 365)
                .forEach(day -> lines.add(NEW_YEAR.plus(Duration.ofDays(day)) + ",word" + (day % 10 == 0 ? 1 : 0)));
        var command = new ArrayList<Object>(List.of("replay", Files.write(folder.resolve("year.csv"), lines)));
        command.addAll(List.of("--no-scoring", "--data", state));
        IntStream.range(1, 10).forEach(topic -> command.addAll(List.of("--topic", "t" + topic + "=word" + topic)));
        Ran.exits(0, command.toArray());

        try (var rig = new LiveRig(state)) {
            rig.store().hourBlocks().pack();
            assertThat(
                            rig.query(
                                    "select count(*) || ' ' || sum(count) from report_signal where grain = 'hour' and topic = 't1'"))
                    .containsExactly("8760 37");
            String bytes = rig.query("""
                    select sum(pg_total_relation_size(name::regclass))
                    from unnest('{signal, bucket_coverage, set_version, set_slice, hour_block}'::text[]) name
                    """).get(0);
            assertThat(Long.parseLong(bytes)).isLessThan(5_000_000);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void aYearOfThreeHundredRegions(@TempDir Path folder) throws Exception {
        var lines = new ArrayList<>(List.of("created_at,region,text"));
        for (int post = 0; post < 20_000; post++) {
            lines.add("%s,r%s,hello %s".formatted(NEW_YEAR.plusSeconds(post * 1576L), post % 300, post));
        }
        Path posts = Files.write(folder.resolve("posts.csv"), lines);
        Path days = folder.resolve("days.csv");
        Ran.exits(0, "replay", posts, "--no-scoring", "--split-by", "region", "--data", state, "--out", days);

        List<String> rows = Files.readAllLines(days);
        assertThat(rows).hasSize(1 + 365 * 301);
        assertThat(rows.stream()
                        .skip(1)
                        .mapToLong(row -> Long.parseLong(row.split(",")[3]))
                        .sum())
                .isEqualTo(2 * 20_000);
    }

    @Test
    void twoHundredTopicsAreBackfilledOverTwoWeeksAndTooManyAreRefused() throws Exception {
        var plan = new Plan(
                topics(1),
                "UTC",
                Scorer.OFF.fingerprint(),
                Map.of("feed", Reach.WHOLE, "other", Reach.WHOLE),
                List.of("en", "de", "es", "fr", "it"));
        var schedule = new Schedule(Duration.ofDays(7), Duration.ofDays(14), Duration.ofDays(7));
        try (var rig = new LiveRig(state)) {
            var other = rig.source("other");
            rig.start(new Recipe(plan, schedule, null, SpikeDetector.defaults("UTC")), false);
            long start = rig.clock.get();
            IntStream.range(0, 30).forEach(post -> rig.post("p" + post, "a" + post, start, "word" + post));
            rig.pass(6 * DAY, other.get());
            rig.pass(7 * DAY - HOUR, other.get());

            rig.changeTopics(topics(200));
            assertThat(rig.row("t29", Grain.DAY, start).amountOf("posts").count())
                    .isOne();
            SignalRow quiet = rig.row("t199", new Slice("feed", "en", Slice.ANY), Grain.HOUR, start);
            assertThat(quiet.amountOf("posts").count()).isZero();
            assertThat(quiet.population().count()).isEqualTo(30);
            assertThat(rig.row("t199", Grain.HOUR, start + 300 * HOUR).coverage())
                    .isEqualTo(1);
            assertThat(rig.query("select count(*) from signal"))
                    .as("31 topics with posts, in 4 slices and 3 grains")
                    .containsExactly("372");

            rig.topics.set(topics(1200));
            await().atMost(Launched.PATIENCE)
                    .until(() -> rig.notices.stream().anyMatch(notice -> notice.contains("make 21,618 series")));
            rig.pass(HOUR);
            assertThat(rig.store().topics().of(LiveRig.ID)).hasSize(200);
            assertThat(rig.store().dataSets().plansOf(LiveRig.ID)).hasSize(2);
        }
    }

    @Test
    void aLiveValueThatIsFirstSeenTodayHasZerosOnTheCoveredDaysBefore() throws Exception {
        Plan plan = new Plan(
                        topics(2), "UTC", Scorer.OFF.fingerprint(), Map.of("feed", Reach.WHOLE), List.of("en", "de"))
                .dividing("feed", Dimension.SPLIT);
        try (var rig = new LiveRig(state)) {
            rig.start(
                    new Recipe(
                            plan,
                            new Schedule(Duration.ofDays(2), Duration.ofDays(2), Duration.ofDays(7)),
                            null,
                            SpikeDetector.defaults("UTC")),
                    false);
            long start = rig.clock.get();
            rig.pass(36 * HOUR);
            rig.pass(36 * HOUR);
            Instant now = Instant.ofEpochMilli(rig.clock.get());
            rig.feed.accept(new Item.RawPost("1", "1", 0, "a", now, "word0", "en", false).withSplit("north"));
            rig.feed.accept(new Item.RawPost("2", "2", 0, "a", now, "word0", "de", false).withSplit("north"));
            rig.feed.accept(new Item.RawPost("3", "3", 0, "b", now, "other", "en", false));
            rig.pass(HOUR);

            Slice north = Slice.ofSplit("north");
            assertThat(rig.row("t0", north, Grain.DAY, start + 3 * DAY).amountOf("posts"))
                    .isEqualTo(new Amount(2, 1, 0, 0));
            SignalRow sealed = rig.row("t0", north.with(Dimension.LANGUAGE, "de"), Grain.DAY, start);
            assertThat(sealed.stage()).isEqualTo(Stage.SEALED);
            assertThat(sealed.coverage()).isEqualTo(1);
            assertThat(rig.query("""
                    select concat_ws(' ', language, split, count(*), sum(count), sum(total)) from report_signal
                    where topic = 't0' and grain = 'day' and language <> 'en'
                    group by language, split order by language collate "C", split collate "C"
                    """))
                    .containsExactly(
                            "* (empty) 4 0 1",
                            "* * 4 2 3",
                            "* north 4 2 2",
                            "de (empty) 4 0 0",
                            "de * 4 1 1",
                            "de north 4 1 1");
        }
    }

    private static Map<String, String> topics(int count) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "t" + i, i -> "word" + i));
    }
}
