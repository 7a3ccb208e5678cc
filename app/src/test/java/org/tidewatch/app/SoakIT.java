package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.runtime.live.Live;
import org.tidewatch.runtime.pipeline.Recipe;

/** Six simulated weeks of new posts by new authors, unscored: the model keeps nothing between posts. */
@EnabledOnOs(OS.LINUX)
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class SoakIT {
    private static final int DAYS = 42;
    private static final int POSTS_AN_HOUR = 400;

    private record Usage(long heap, long resident, long kafka, long flink, long evidence) {}

    @Test
    void memoryAndDiskLevelOff(@TempDir Path state) throws Exception {
        var usage = new ArrayList<Usage>();
        try (var rig = new LiveRig(state)) {
            var plan = new Plan(Map.of("rain", "rain"), "UTC", "none", Map.of("feed", Reach.WHOLE), List.of());
            rig.start(new Recipe(plan, Schedule.DEFAULT, null, SpikeDetector.defaults(plan.zone())), false);
            long start = rig.clock.get();
            var random = new Random(1);
            for (int day = 0; day < DAYS; day++) {
                for (int hour = 0; hour < 24; hour++) {
                    postForAnHour(rig, start + day * DAY + hour * HOUR, random);
                }
                rig.settle();
                if (day == 1) {
                    rollSegmentsOften(rig);
                }
                // Trimming, vacuums and compaction run on the real clock.
                Thread.sleep(4_000);
                usage.add(measure(state, rig));
                System.out.printf(Locale.ROOT, "day %2d, in kB: %s%n", day + 1, usage.get(day));
            }
            assertThat(rig.row("all", Grain.DAY, start + 30 * DAY)
                            .tally()
                            .amountOf("posts")
                            .count())
                    .isEqualTo(24 * (POSTS_AN_HOUR - 1));
        }
        // What grew in step with the posts would be half as large again at the end.
        List<ToLongFunction<Usage>> parts =
                List.of(Usage::heap, Usage::resident, Usage::kafka, Usage::flink, Usage::evidence);
        for (ToLongFunction<Usage> part : parts) {
            assertThat(peak(usage.subList(28, DAYS), part)).isLessThan(peak(usage.subList(14, 28), part) * 5 / 4);
        }
    }

    /** Kafka frees whole segments, and begins one each hour of the real clock, which hardly moves here. */
    private static void rollSegmentsOften(LiveRig rig) throws Exception {
        var often = List.of(
                new AlterConfigOp(new ConfigEntry(TopicConfig.SEGMENT_MS_CONFIG, "2000"), AlterConfigOp.OpType.SET));
        try (var admin = Admin.create(rig.services.kafka().with(Map.of()))) {
            for (String topic : List.of(Live.DATA_SET.signalsTopic(), Live.DATA_SET.evidenceTopic())) {
                admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), often))
                        .all()
                        .get();
            }
        }
    }

    private static void postForAnHour(LiveRig rig, long hour, Random random) {
        rig.clock.set(hour + HOUR / 2);
        for (int i = 0; i < POSTS_AN_HOUR; i++) {
            String words = random.ints(20, 0, 1 << 20)
                    .mapToObj(word -> Integer.toString(word, 36))
                    .collect(Collectors.joining(" "));
            rig.post(
                    hour + "-" + i,
                    hour / DAY + "-" + random.nextInt(3_000),
                    hour + i,
                    (i % 10 == 0 ? "rain " : "") + words);
            if (i % 4 == 0) {
                rig.feed.accept(new Item.RawPost(
                        "r",
                        hour + "-r" + i,
                        0,
                        "fan",
                        Instant.ofEpochMilli(hour),
                        "",
                        null,
                        true,
                        hour + "-" + i / 8,
                        null,
                        null,
                        List.of(),
                        Ties.NONE));
            }
        }
        rig.feed.accept(new Item.RawDeletion(hour + "-1"));
        rig.clock.set(hour + HOUR);
        rig.feed.covered(new Span(hour, hour + HOUR));
    }

    private static Usage measure(Path state, LiveRig rig) throws Exception {
        System.gc();
        String resident = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        String all = rig.store()
                .dataSets()
                .plansOf(LiveRig.ID)
                .get(0)
                .versions()
                .get(0)
                .id();
        return new Usage(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024,
                Long.parseLong(resident.replaceAll("\\D", "")),
                bytesIn(state.resolve("kafka").toFile()) / 1024,
                (bytesIn(state.resolve("checkpoints").toFile())
                                + bytesIn(state.resolve("scratch").toFile()))
                        / 1024,
                rig.store().evidence().latestTexts(LiveRig.ID, all, Integer.MAX_VALUE).stream()
                                .mapToLong(String::length)
                                .sum()
                        / 1024);
    }

    private static long bytesIn(File file) {
        return file.length()
                + Stream.ofNullable(file.listFiles())
                        .flatMap(Arrays::stream)
                        .mapToLong(SoakIT::bytesIn)
                        .sum();
    }

    private static long peak(List<Usage> days, ToLongFunction<Usage> part) {
        return days.stream().mapToLong(part).max().orElseThrow();
    }
}
