package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.runtime.live.Live;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.sink.Backtest;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.stream.alerts.AlertStreams;

/** Two months of one live run on the real services. Each case has days of its own, and most a topic too. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class AlertsIT {
    private static final int POSTS = 480;
    private static final long MINUTE = HOUR / 60;
    private static final Random RANDOM = new Random(1);
    private static final Map<String, String> TOPICS = new HashMap<>();

    private static LiveRig rig;
    private static long first;
    private static long today;
    private static long posts;

    @BeforeAll
    static void startWithSixQuietWeeks(@TempDir Path state) throws Exception {
        List.of("rain", "wind", "scam", "rumour", "chain", "comet", "killed", "quake")
                .forEach(word -> TOPICS.put(word, word));
        rig = new LiveRig(state);
        first = rig.clock.get();
        today = first;
        rig.start(recipe(null), false);
        assertThat(rig.store().baselines().warmingUp(ID)).hasSize(9).containsEntry("rain", 14);
        for (int day = 0; day < 42; day++) {
            day(POSTS, 0.5);
        }
        judged();
        assertThat(rig.store().baselines().warmingUp(ID)).isEmpty();
        assertThat(episodesSince(first)).isEmpty();
    }

    @AfterAll
    static void stop() throws Exception {
        rig.close();
    }

    @Test
    @Order(1)
    void aRiseByHalfAfterALostDayIsDetected() {
        today += DAY;
        long rise = day(POSTS, 0.75);
        day(POSTS, 0.5);
        judged();

        assertThat(episodesSince(first)).singleElement().satisfies(episode -> {
            assertThat(episode.topic()).isEqualTo("rain");
            assertThat(episode.span()).isEqualTo(new Span(rise, rise + DAY));
            assertThat(episode.state()).isEqualTo(Episode.State.CLOSED);
        });
    }

    @Test
    @Order(2)
    void doubledTrafficABusyAccountAndALostWeekRaiseNothing() {
        long doubled = day(2 * POSTS, 0.5);
        long flooded = today;
        repeat(5_000, () -> post("busy", today + HOUR, "scam"));
        day(POSTS, 0.5);
        today += 7 * DAY;
        repeat(2, () -> day(POSTS, 0.5));
        judged();

        assertThat(postsOf("rain", doubled).count()).isBetween(460L, 500L);
        assertThat(postsOf("scam", flooded).count()).isGreaterThan(5_000);
        assertThat(rig.row("rain", Grain.DAY, flooded + DAY)).isNull();
        assertThat(episodesSince(doubled)).isEmpty();
    }

    @Test
    @Order(3)
    void onePostAfterNoneAndPartsOfWordsRaiseNothing() {
        post("astronomer", today + HOUR, "comet");
        repeat(300, () -> post("worker" + posts, today + HOUR, "skilled"));
        long day = day(POSTS, 0.5);
        judged();

        assertThat(postsOf("comet", day).count()).isOne();
        assertThat(postsOf("killed", day).count()).isZero();
        assertThat(episodesSince(day)).isEmpty();
    }

    @Test
    @Order(4)
    void aPostThatIsRepostedOrCopiedIsOneSpreadingItem() {
        String original = post("origin", today + HOUR, "Have you heard this rumour of a chain");
        repeat(10_000, () -> {
            String id = "repost" + posts++;
            Instant time = Instant.ofEpochMilli(today + HOUR);
            rig.feed.accept(new Item.RawPost(
                    id, id, 0, "fan" + posts, time, "", null, true, original, null, null, List.of(), Ties.NONE));
            post("copier" + posts, today + HOUR + RANDOM.nextLong(3 * HOUR), "Send this chain letter to ten friends");
        });
        long day = day(POSTS, 0.5);
        judged();

        assertThat(postsOf("rumour", day)).isEqualTo(new Amount(1, 1, 0, 10_000));
        assertThat(episodesSince(day)).singleElement().satisfies(episode -> {
            assertThat(episode.topic()).isEqualTo("chain");
            assertThat(episode.alerts())
                    .extracting(member -> member.alert().bucket().grain())
                    .containsExactly(Grain.HOUR, Grain.HOUR, Grain.HOUR, Grain.DAY);
        });
        await().atMost(Launched.PATIENCE)
                .untilAsserted(() -> assertThat(rig.store()
                                .explanations()
                                .of(episodesSince(day).get(0))
                                .spreading())
                        .extracting(item -> Math.round(item.copies() / 1e4), item -> Math.round(item.reposts() / 1e4))
                        .containsExactlyInAnyOrder(tuple(1L, 0L), tuple(0L, 1L)));
        await().atMost(Launched.PATIENCE)
                .untilAsserted(() -> assertThat(
                                rig.store().explanations().of(episodesSince(day).get(0)))
                        .as("the copiers are new, and the day's other authors are not")
                        .extracting("coordination.group.newAccounts.shown")
                        .isEqualTo(true));
    }

    @Test
    @Order(5)
    void aBacktestFindsTheSameEpisodes() {
        StoredDataSet stored = rig.store().dataSets().find(ID).orElseThrow();
        assertThat(new Backtest(rig.store(), stored, new Span(first, today))
                        .episodes(Method.ADAPTIVE, SpikeDetector.DEFAULT_FALSE_ALARMS))
                .hasSize(2)
                // A backtest checks no posts, which the kind may rest on.
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("assessment")
                .containsExactlyInAnyOrderElementsOf(episodesSince(first));
    }

    @Test
    @Order(6)
    void aSuddenEventAlertsInItsOpenHourAndDeletionsWithdrawIt() {
        long start = today;
        long firstPost = posts;
        repeat(60, () -> post("witness" + posts, start, "quake"));
        rig.pass(10 * MINUTE);
        until(() -> !episodesSince(start).isEmpty());
        Episode opened = episodesSince(start).get(0);
        assertThat(opened.topic()).isEqualTo("quake");
        assertThat(opened.alerts().get(0).alert().bucket().end()).isEqualTo(start + HOUR);
        assertThat(rig.clock.get()).isLessThan(start + HOUR);

        for (long post = firstPost; post < posts; post++) {
            rig.feed.accept(new Item.RawDeletion("post" + post));
        }
        rig.pass(10 * MINUTE);
        // The episode also holds the alert of a theme, and themes are judged less often.
        day(POSTS, 0.5);
        judged();
        until(() -> episodesSince(start).get(0).state() == Episode.State.WITHDRAWN);
        assertThat(episodesSince(start)).extracting(Episode::id).containsExactly(opened.id());
    }

    @Test
    @Order(7)
    void aRewindAndNewVersionsChangeNoEpisode() throws Exception {
        List<Episode> before = episodesSince(first);
        rig.stop();
        rewindDetection();
        TOPICS.put("wind", "wind OR rain");
        rig.start(recipe(null), false);
        long widened = day(POSTS, 0.5);
        judged();
        assertThat(postsOf("wind", widened).count()).isGreaterThan(240);
        assertThat(rig.store().baselines().warmingUp(ID)).containsOnlyKeys("wind");

        rig.stop();
        rig.start(recipe(ScorerSettings.defaults()), false);
        long scored = day(POSTS, 0.5);
        judged();
        assertThat(rig.row("all", Grain.DAY, scored).tally().amountOf("emotion").count())
                .isEqualTo(POSTS);
        // The posts' baselines are carried over. Their scores have no past.
        await().atMost(Launched.PATIENCE)
                .untilAsserted(() -> assertThat(rig.store().baselines().warmingUp(ID))
                        .containsKeys("wind", "scoring of all", "scoring of rain")
                        .doesNotContainKeys("all", "rain"));

        assertThat(episodesSince(first))
                .hasSize(3)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("assessment")
                .isEqualTo(before);
    }

    private static Recipe recipe(ScorerSettings scoring) {
        String model = scoring == null ? Scorer.OFF.fingerprint() : Scorers.fingerprint(scoring);
        var plan = new Plan(TOPICS, "UTC", model, Map.of("feed", Reach.WHOLE), List.of());
        return new Recipe(plan, Schedule.DEFAULT, scoring, SpikeDetector.defaults("UTC"));
    }

    /** Collects today, with this share of it about rain, and returns its start. */
    private static long day(int count, double rain) {
        long start = today;
        long raining = Math.round(count * rain) + RANDOM.nextInt(21) - 10;
        for (int i = 0; i < count; i++) {
            String text = (i * raining % count < raining ? "rain" : "sun") + (i % 10 == 0 ? " wind scam" : "");
            post("person" + i, start + i * DAY / count, text);
        }
        today += DAY;
        rig.clock.set(today);
        rig.feed.covered(new Span(start, today));
        // Coverage that ingest has not passed on within two days would be late.
        long now = rig.clock.incrementAndGet();
        until(() -> rig.store()
                .collection()
                .clocksOf(ID)
                .filter(clocks -> clocks.collected() >= now)
                .isPresent());
        return start;
    }

    private static String post(String author, long time, String text) {
        String id = "post" + posts++;
        rig.clock.accumulateAndGet(time, Math::max);
        rig.post(id, author, time, text);
        return id;
    }

    /** Waits until detection has answered a marker that follows everything so far. */
    private static void judged() {
        rig.settle();
        rig.pass(5 * MINUTE);
        until(() -> rig.store().baselines().lookedAt(ID) >= today + 5 * MINUTE);
    }

    /** To the oldest record that Kafka still has. */
    private static void rewindDetection() throws Exception {
        String group = AlertStreams.groupOf(Live.DATA_SET.id());
        var signals = new TopicPartition(Live.DATA_SET.signalsTopic(), 0);
        try (var admin = Admin.create(rig.services.kafka().with(Map.of()))) {
            admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                    .all()
                    .get();
            admin.alterConsumerGroupOffsets(group, Map.of(signals, new OffsetAndMetadata(0)))
                    .all()
                    .get();
        }
    }

    private static List<Episode> episodesSince(long time) {
        return rig.store()
                .episodes()
                .latest(
                        ID,
                        rig.store().dataSets().find(ID).orElseThrow().topics(),
                        EnumSet.allOf(Episode.State.class),
                        new Span(time, today + DAY),
                        100);
    }

    private static Amount postsOf(String topic, long day) {
        SignalRow row = rig.row(topic, Grain.DAY, day);
        return row.tally().amountOf("posts");
    }

    private static void until(BooleanSupplier condition) {
        await().atMost(Launched.PATIENCE).until(condition::getAsBoolean);
    }

    private static void repeat(int times, Runnable action) {
        for (int i = 0; i < times; i++) {
            action.run();
        }
    }
}
