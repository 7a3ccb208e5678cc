package org.tidewatch.stream.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Overlap;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class AlertTopologyTest {
    private static final Calendar UTC = new Calendar(ZoneOffset.UTC);
    private static final long DAY = 86_400_000;
    private static final long MINUTE = 60_000;

    private TopologyTestDriver driver;
    private TestInputTopic<String, SignalUpdate> signals;
    private TestOutputTopic<String, AlertUpdate> alerts;

    @BeforeEach
    void startWithThirtyQuietDaysNewestFirst(@TempDir Path state) {
        start(Judging.LIVE, state);
        for (int day = 29; day >= 0; day--) {
            send("v1", day, 1, Stage.SEALED, 50);
        }
    }

    private void start(Judging judging, Path state) {
        var dataSet = new DataSet("test", "test", DataSet.Kind.DEMO);
        var settings = new Properties();
        settings.put(StreamsConfig.STATE_DIR_CONFIG, state.toString());
        driver = new TopologyTestDriver(AlertTopology.of(dataSet, SpikeDetector.defaults("UTC"), judging), settings);
        signals = driver.createInputTopic(
                dataSet.signalsTopic(),
                new StringSerializer(),
                AlertTopology.json(SignalUpdate.class).serializer());
        alerts = driver.createOutputTopic(
                dataSet.alertsTopic(),
                new StringDeserializer(),
                AlertTopology.json(AlertUpdate.class).deserializer());
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    private void send(String version, int day, long revision, Stage stage, long posts) {
        send(version, UTC.bucketOf(Grain.DAY, day * DAY), revision, stage, 1, posts);
    }

    private void send(String version, Bucket bucket, long revision, Stage stage, double coverage, long posts) {
        Tally tally = Tally.zero();
        tally.counts()[Measures.indexOf("posts")] = posts;
        tally.authors()[Measures.indexOf("posts")] = posts;
        long all = Math.round(1000 * coverage);
        signals.pipeInput(new SignalRow(
                new SeriesKey(version, Slice.ALL),
                bucket,
                revision,
                stage,
                coverage,
                tally,
                new Amount(all, all, 0, 0)));
    }

    private List<AlertUpdate> mark(long clock) {
        signals.pipeInput(new Progress(clock, Map.of()));
        return alerts.readValuesToList();
    }

    private static List<Alert> alertsIn(List<AlertUpdate> updates) {
        return updates.stream()
                .filter(AlertUpdate.Verdict.class::isInstance)
                .flatMap(update -> ((AlertUpdate.Verdict) update).alerts().stream())
                .toList();
    }

    @Test
    void judgesInDateOrderAndOnlyAtAMarker() {
        send("v1", 30, 1, Stage.CLOSED, 200);
        assertThat(alerts.isEmpty()).isTrue();

        List<AlertUpdate> updates = mark(31 * DAY);
        assertThat(alertsIn(updates))
                .extracting(alert -> alert.bucket().start())
                .containsExactly(30 * DAY);
        assertThat(updates).endsWith(new AlertUpdate.Mark(31 * DAY, 31 * DAY, Method.ADAPTIVE));
        assertThat(mark(31 * DAY + 1)).isEmpty();
    }

    @Test
    void anOpenDayIsNotJudged() {
        send("v1", 30, 1, Stage.OPEN, 200);
        assertThat(alertsIn(mark(30 * DAY))).isEmpty();
    }

    @Test
    void anOpenHourIsJudgedEveryFiveMinutes() {
        for (long time = 0; time < 30 * DAY; time += 60 * MINUTE) {
            send("v1", UTC.bucketOf(Grain.HOUR, time), 1, Stage.SEALED, 1, 50);
        }
        Bucket hour = UTC.bucketOf(Grain.HOUR, 30 * DAY);
        send("v1", hour, 1, Stage.OPEN, 0.1, 5);
        assertThat(alertsIn(mark(hour.start() + 6 * MINUTE))).isEmpty();

        send("v1", hour, 2, Stage.OPEN, 0.15, 100);
        assertThat(mark(hour.start() + 9 * MINUTE)).isEmpty();
        assertThat(alertsIn(mark(hour.start() + 10 * MINUTE)))
                .extracting(Alert::bucket)
                .containsExactly(hour);
    }

    @Test
    void aRevisionWithdrawsAnAlertAndAnOlderOneDoesNotBringItBack() {
        send("v1", 30, 1, Stage.CLOSED, 200);
        mark(31 * DAY);
        send("v1", 30, 2, Stage.CLOSED, 50);
        send("v1", 30, 1, Stage.CLOSED, 200);
        assertThat(mark(32 * DAY))
                .startsWith(new AlertUpdate.Verdict(
                        32 * DAY, new SeriesKey("v1", Slice.ALL), Grain.DAY, 30 * DAY, List.of(), List.of()));
    }

    @Test
    void aVerdictIsRepeatedUntilItsBucketIsSealed() {
        send("v1", 30, 1, Stage.CLOSED, 200);
        List<Alert> first = alertsIn(mark(31 * DAY));
        assertThat(alertsIn(mark(32 * DAY))).hasSize(1).isEqualTo(first);

        send("v1", 30, 2, Stage.SEALED, 200);
        assertThat(alertsIn(mark(34 * DAY))).isEqualTo(first);
        assertThat(mark(35 * DAY)).isEmpty();
    }

    @Test
    void aNewVersionWithNoHandoverIsNotComparedWithTheOld() {
        send("v2", 30, 1, Stage.CLOSED, 200);
        assertThat(alertsIn(mark(31 * DAY))).isEmpty();
    }

    @Test
    void aHandoverThatComesAfterTheRowsHasThemJudgedByTheOldVersionsHistory() {
        send("v2", 30, 1, Stage.CLOSED, 100);
        send("v2", 31, 1, Stage.CLOSED, 300);
        assertThat(alertsIn(mark(32 * DAY))).isEmpty();

        handOver("v1", "v2", new Overlap(1500, 3000, 1500));
        assertThat(alertsIn(mark(32 * DAY + 1))).singleElement().satisfies(alert -> {
            assertThat(alert.bucket().start()).isEqualTo(31 * DAY);
            assertThat(alert.expected()).isBetween(95.0, 105.0);
        });
    }

    @Test
    void changesInARowAreCarriedThroughAVersionWithNoDayOfItsOwn() {
        handOver("v1", "v2", new Overlap(1500, 1800, 1500));
        handOver("v2", "v3", new Overlap(1800, 2250, 1800));
        handOver("v3", "v1", new Overlap(2250, 1500, 1500));
        send("v3", 30, 1, Stage.CLOSED, 225);

        assertThat(alertsIn(mark(31 * DAY)))
                .singleElement()
                .satisfies(alert -> assertThat(alert.expected()).isBetween(71.0, 79.0));
    }

    @Test
    void aBackfilledDayDoesNotRaiseAgainWhatTheOldVersionRaised() {
        send("v1", 30, 1, Stage.CLOSED, 200);
        send("v2", 30, 1, Stage.CLOSED, 220);
        handOver("v1", "v2", new Overlap(1500, 1650, 1500));

        assertThat(alertsIn(mark(31 * DAY))).extracting(Alert::observed).containsExactly(200L);
    }

    @Test
    void anEditThatShutsOutAFloodOfSpamRaisesNothingOnceTheFloodIsGone() {
        for (int day = 27; day < 30; day++) {
            send("v1", day, 1, Stage.SEALED, 140);
        }
        mark(30 * DAY);
        handOver("v1", "v2", new Overlap(420, 150, 150));
        send("v2", 30, 1, Stage.CLOSED, 60);

        assertThat(alertsIn(mark(31 * DAY))).isEmpty();
    }

    @Test
    void anOpenHourOfANewVersionIsJudgedByTheOldVersionsHours() {
        for (long time = 0; time < 30 * DAY; time += 60 * MINUTE) {
            send("v1", UTC.bucketOf(Grain.HOUR, time), 1, Stage.SEALED, 1, 50);
        }
        handOver("v1", "v2", new Overlap(600, 1200, 600));
        send("v2", UTC.bucketOf(Grain.HOUR, 30 * DAY), 1, Stage.CLOSED, 1, 100);
        Bucket hour = UTC.bucketOf(Grain.HOUR, 30 * DAY + 60 * MINUTE);
        send("v2", hour, 1, Stage.OPEN, 0.75, 225);

        assertThat(alertsIn(mark(hour.start() + 45 * MINUTE)))
                .extracting(Alert::bucket)
                .containsExactly(hour);
    }

    /** From the posts of the last three quiet days. */
    private void handOver(String earlier, String later, Overlap posts) {
        List<Overlap> periods = Collections.nCopies(1 + Handover.PARTS_OF_DAY, posts);
        signals.pipeInput(new Handover(
                new SeriesKey(later, Slice.ALL),
                earlier,
                new Span(27 * DAY, 30 * DAY),
                Map.of("posts", new Handover.Overlaps(periods, periods)),
                null));
    }

    @Test
    void aPacedReplayOfYearsHasExactlyTheAlertsOfOneJudgedAtItsEnd(@TempDir Path state) {
        List<List<Alert>> paced = verdictsOnThreeYears(Judging.PACED, state.resolve("paced"));
        List<List<Alert>> atEnd = verdictsOnThreeYears(Judging.AT_END, state.resolve("at end"));

        assertThat(paced).hasSize(11);
        assertThat(atEnd).hasSize(1);
        assertThat(paced.stream().flatMap(List::stream)).hasSizeGreaterThan(9).isEqualTo(atEnd.get(0));
    }

    private List<List<Alert>> verdictsOnThreeYears(Judging judging, Path state) {
        driver.close();
        start(judging, state);
        var random = new Random(1);
        var updates = new ArrayList<AlertUpdate>();
        for (int day = 1; day <= 1100; day++) {
            send("v1", day, 1, Stage.SEALED, (day % 90 == 0 ? 200 : 40) + random.nextInt(20));
            if (day % 100 == 0) {
                updates.addAll(mark(day * DAY));
            }
        }
        updates.addAll(mark(Progress.END));
        return updates.stream()
                .filter(AlertUpdate.Verdict.class::isInstance)
                .map(update -> ((AlertUpdate.Verdict) update).alerts())
                .toList();
    }

    @Test
    void aSplitKeepsItsNameWhateverIsInIt() {
        var series = new SeriesKey("v1", Slice.ofSplit("Zürich\0*\0"));
        signals.pipeInput(
                new SignalRow(series, UTC.bucketOf(Grain.DAY, 30 * DAY), 1, Stage.SEALED, 1, Tally.zero(), null));
        assertThat(mark(31 * DAY))
                .contains(new AlertUpdate.Verdict(31 * DAY, series, Grain.DAY, 0, List.of(), List.of()));
    }

    @Test
    void zerosThatAreDerivedGiveTheAlertsOfZerosThatAreSent(@TempDir Path state) {
        List<Alert> dense = alertsOnRareTopics(false, state.resolve("dense"));
        assertThat(dense).extracting(alert -> alert.bucket().grain()).contains(Grain.HOUR, Grain.DAY);
        assertThat(alertsOnRareTopics(true, state.resolve("sparse"))).isEqualTo(dense);
    }

    /** Of sixty topics, one has a post now and then, and one has none before the last day's spike. */
    private List<Alert> alertsOnRareTopics(boolean sparse, Path state) {
        driver.close();
        start(Judging.LIVE, state);
        List<String> topics = IntStream.range(0, 60).mapToObj(i -> "v" + i).toList();
        var set = SeriesSet.of(topics, List.of(Slice.ALL), "v0");
        signals.pipeInput(set);
        for (Bucket bucket : UTC.bucketsOf(new Span(0, 31 * DAY))) {
            boolean spike = bucket.end() == 31 * DAY;
            for (String topic : topics) {
                long posts =
                        switch (topic) {
                            case "v0" -> 1000;
                            case "v1" -> spike ? 60 : bucket.start() % 7 == 0 ? 2 : 0;
                            case "v2" -> spike ? 60 : 0;
                            default -> 0;
                        };
                if (posts > 0 || !sparse) {
                    send(topic, bucket, 1, Stage.SEALED, 1, posts);
                }
            }
            if (sparse) {
                cover(set, bucket, 1, Stage.SEALED);
            }
        }
        return alertsIn(mark(35 * DAY));
    }

    @Test
    void aDayWithoutPostsIsJudgedAndItsSealedZeroStays() {
        var set = SeriesSet.of(List.of("v1"), List.of(Slice.ALL), null);
        signals.pipeInput(set);
        cover(set, UTC.bucketOf(Grain.DAY, 30 * DAY), 5, Stage.SEALED);
        assertThat(mark(34 * DAY)).endsWith(new AlertUpdate.Mark(34 * DAY, 31 * DAY, Method.ADAPTIVE));

        send("v1", 30, 1, Stage.CLOSED, 200);
        assertThat(mark(35 * DAY)).isEmpty();
    }

    private void cover(SeriesSet set, Bucket bucket, long revision, Stage stage) {
        var whole = new BucketCoverage.Part(set.id(), 1, Map.of());
        signals.pipeInput(new BucketCoverage(bucket, revision, stage, List.of(whole), List.of()));
    }

    @Test
    void aPlacesVolumeIsJudgedAgainstAllPostsFromTheZerosBeforeItWasFirstSeen() {
        var set = SeriesSet.of(List.of("v1"), List.of(Slice.ALL.with(Dimension.ORIGIN, Slice.EACH)), "v1");
        signals.pipeInput(set);
        send("v1", 30, 1, Stage.SEALED, 50);
        for (int day = 0; day <= 30; day++) {
            cover(set, UTC.bucketOf(Grain.DAY, day * DAY), 1, Stage.SEALED);
        }
        Map.of("AT-7", 20L, "AT-8", 9L, Located.ANYWHERE, 29L).forEach((code, posts) -> {
            Tally tally = Tally.zero();
            tally.counts()[0] = posts;
            tally.authors()[0] = posts;
            signals.pipeInput(new SignalRow(
                    new SeriesKey("v1", Slice.ALL.with(Dimension.ORIGIN, code)),
                    UTC.bucketOf(Grain.DAY, 30 * DAY),
                    1,
                    Stage.SEALED,
                    1,
                    tally,
                    tally.at(0)));
        });

        assertThat(alertsIn(mark(35 * DAY))).extracting(Alert::observed).containsExactly(20L);
    }

    @Test
    void theEndFollowsTheLastVerdict() {
        assertThat(mark(Progress.END))
                .hasExactlyElementsOfTypes(AlertUpdate.Verdict.class, AlertUpdate.Mark.class, AlertUpdate.End.class);
    }
}
