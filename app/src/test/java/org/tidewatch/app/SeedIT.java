package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.core.work.Work;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.live.Feed;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.seed.SeedWork;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.StoredQueue;
import org.tidewatch.runtime.work.Worker;

/** Seeds two sources of a running monitor: one from a true archive, and one from a tenth of it. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class SeedIT {
    private static final int DAYS = 21;
    private static final int POSTS_AN_HOUR = 60;

    @TempDir
    Path folder;

    @Test
    void theFirstLiveDayAlertsFromATrueArchiveAndASampleIsRefused() throws Exception {
        var plan = new Plan(
                        Map.of("rain", "rain"),
                        "UTC",
                        Scorer.OFF.fingerprint(),
                        Map.of("feed", Reach.WHOLE, "own", Reach.FILTERED),
                        List.of("en"))
                .withWordRules(WordRules.PRESENT)
                .findingPlaces(PlaceSettings.NONE)
                .dividingByPlaces();
        var installation = new Installation(folder.resolve("state"), ClusterSettings.EMBEDDED, taken -> {});
        try (var rig = new LiveRig(installation.folder());
                var unused = new Worker(installation, rig.services, Host.LIVE)) {
            long start = rig.clock.get();
            var own = rig.source("own");
            rig.start(
                    new Recipe(plan, Schedule.DEFAULT, null, new SpikeDetector(Method.ADAPTIVE, 2, "UTC", true)),
                    false);
            var queue = new StoredQueue(installation, rig.store());
            // A late post makes rows of the live version in seeded time.
            rig.post("late", "late", start - HOUR, "rain");
            rig.settle();
            List<Path> archive = List.of(archive("feed.csv", start, POSTS_AN_HOUR));
            SeedWork.request("feed", archive, rig.store(), queue);
            SeedWork.request("feed", archive, rig.store(), queue);
            SeedWork.request("own", List.of(archive("own.csv", start, POSTS_AN_HOUR / 10)), rig.store(), queue);
            await().atMost(Duration.ofMinutes(6))
                    .until(() ->
                            queue.list().stream().allMatch(work -> work.state().hasEnded()));
            assertThat(queue.list()).extracting(Work::failure).containsExactly(null, null);
            await().atMost(Launched.PATIENCE)
                    .until(() -> rig.store().seeds().stored(DataSet.LIVE).size() == 2);

            assertThat(rig.store().seeds().of(ID))
                    .extracting(seed -> seed.days().count())
                    .first()
                    .isEqualTo(DAYS - 2);
            assertThat(rig.store().dataSets().list()).hasSize(1);
            assertThat(rig.row("rain", Grain.DAY, start - DAYS * DAY).coverage())
                    .isEqualTo(0.5);
            assertThat(rig.row("rain", Grain.DAY, start - 5 * DAY)).isNull();
            assertThat(
                            rig.query(
                                    "select count || ' ' || coverage || ' ' || (version like 'seeded%') from report_signal where topic = 'rain' and source = '*' and language = '*' and grain = 'day' and date = '2024-03-03' order by ordinal"))
                    .containsExactly("144 1 true", "1 0 false");

            // The run begins during an event. The other source has ten times its archive's posts.
            collect(rig, own.get(), 1, 50);
            awaitAlerts(rig, "rain * 2024-03-04 true", "rain feed 2024-03-04 true");
            await().atMost(Launched.PATIENCE)
                    .until(() -> rig.store().baselines().warmingUp(ID).isEmpty());

            collect(rig, own.get(), 48, 6);
            await().atMost(Launched.PATIENCE)
                    .untilAsserted(() -> assertThat(rig.store().seeds().of(ID))
                            .extracting(Seed::state)
                            .containsExactly(Seed.State.USED, Seed.State.REFUSED));
            assertThat(rig.row("rain", new Slice("own", Slice.ANY, Slice.ANY), Grain.DAY, start - 2 * DAY))
                    .isNull();
            assertThat(rig.row("rain", new Slice(Slice.ANY, "en", Slice.ANY), Grain.HOUR, start - 2 * DAY)
                            .series()
                            .seeded())
                    .isTrue();
            assertThat(rig.row("rain", Slice.ALL.with(Dimension.PLACE, "AT"), Grain.DAY, start - 2 * DAY)
                            .series()
                            .seeded())
                    .isTrue();

            collect(rig, own.get(), 1, 50);
            awaitAlerts(
                    rig,
                    "rain * 2024-03-04 false",
                    "rain feed 2024-03-04 false",
                    "rain * 2024-03-06 false",
                    "rain feed 2024-03-06 false");
            SeedWork.request("feed", archive, rig.store(), queue);
            assertThat(queue.list()).hasSize(2);
            assertThat(rig.notices).anyMatch(line -> line.contains("own is not seeded") && line.contains("sample"));
        }
    }

    /** Those of the source with a true archive, and of the sum that holds it. */
    private static void awaitAlerts(LiveRig rig, String... alerts) {
        await().atMost(Launched.PATIENCE)
                .untilAsserted(() -> assertThat(
                                rig.query(
                                        "select distinct topic || ' ' || source || ' ' || date || ' ' || provisional from report_alert where source <> 'own'"))
                        .containsExactlyInAnyOrder(alerts));
    }

    private static void collect(LiveRig rig, Feed own, int hours, int ofRain) {
        long from = rig.clock.get() / HOUR * HOUR;
        rig.clock.set(from + hours * HOUR);
        for (int i = 0; i < hours * POSTS_AN_HOUR; i++) {
            long time = from + i * HOUR / POSTS_AN_HOUR;
            String text = textOf(i % POSTS_AN_HOUR < ofRain);
            rig.post("p" + time, "a" + time, time, text);
            own.accept(new Item.RawPost(
                    "o" + time, "o" + time, 0, "a" + time, Instant.ofEpochMilli(time), text, "en", false));
        }
        own.covered(new Span(from, rig.clock.get()));
        rig.feed.covered(new Span(from, rig.clock.get()));
        rig.settle();
    }

    /** It begins at noon, lacks a day, has an event, and goes on into the live run's first day. */
    private Path archive(String name, long start, int postsAnHour) throws IOException {
        var lines = new ArrayList<>(List.of("id,author,created_at,lang,text"));
        for (long time = start - DAYS * DAY + 12 * HOUR; time < start + 3 * HOUR; time += HOUR / postsAnHour) {
            long day = Math.floorDiv(time - start, DAY);
            if (day != -5) {
                lines.add("p%1$s,a%1$s,%2$s,en,%3$s"
                        .formatted(time, Instant.ofEpochMilli(time), textOf(day == -3 || time % HOUR < HOUR / 10)));
            }
        }
        return Files.write(folder.resolve(name), lines);
    }

    private static String textOf(boolean rain) {
        return rain ? "So much rain in Austria today" : "A quiet day at work";
    }
}
