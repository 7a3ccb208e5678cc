package org.tidewatch.ingest.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Plan;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Outlet;
import org.tidewatch.ingest.Pseudonyms;

class ClockLeapTest {
    private static final Instant NOW = Instant.parse("2026-03-04T12:00:00Z");
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final AtomicLong elapsed = new AtomicLong();
    private final AtomicLong asleep = new AtomicLong();
    private final AtomicLong error = new AtomicLong();
    private final Intake intake = new Intake(
            Outlet.NOWHERE, new Pseudonyms(new byte[1]), Schedule.DEFAULT, new Plan(Map.of(), "UTC", "none"));
    private final Collector collector = new Collector(
            intake,
            new CollectionClock(
                    () -> NOW.plusMillis(elapsed.get() + asleep.get() + error.get()),
                    elapsed::get,
                    () -> elapsed.get() + asleep.get()),
            1);

    @Test
    void aLeapOfDaysHoldsPostsBackAndSealsNothing() throws InterruptedException {
        error.set(30 * 24 * HOUR);
        elapsed.set(HOUR);
        Feed feed = collector.feedOf("posts");
        var source = new Thread(() -> feed.accept(new Item.RawPost("1", "1", 0, "ada", NOW, "rain", "en", false)));
        source.start();
        await().pollInterval(Duration.ofMillis(10)).until(() -> source.getState() == Thread.State.WAITING);

        CollectionReport held = collector.beat();
        assertThat(held.clock()).isEqualTo(NOW.toEpochMilli() + HOUR);
        assertThat(held.alarms()).singleElement().asString().contains("CLOCK", "leapt days ahead");
        assertThat(intake.published()).isZero();

        error.set(0);
        assertThat(collector.beat().alarms()).isEmpty();
        source.join();
        assertThat(intake.published()).isOne();
        assertThat(intake.withheld()).isEmpty();
    }

    @Test
    void nightsAsleepAndDaysThatReallyPassAreBelieved() {
        for (int night = 0; night < 5; night++) {
            error.addAndGet(16 * HOUR);
            assertThat(collector.beat().alarms()).isEmpty();
        }
        elapsed.set(100 * HOUR);

        assertThat(collector.beat().clock()).isEqualTo(NOW.toEpochMilli() + 180 * HOUR);
    }

    @Test
    void aWeekendAsleepIsBelievedAndExcusesNoLaterLeap() {
        asleep.set(64 * HOUR);
        CollectionReport awake = collector.beat();
        assertThat(awake.alarms()).isEmpty();
        assertThat(awake.clock()).isEqualTo(NOW.toEpochMilli() + 64 * HOUR);

        error.set(50 * HOUR);
        assertThat(collector.beat().alarms()).singleElement().asString().contains("leapt days ahead");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theUptimeIsReadInMilliseconds() {
        assertThat(CollectionClock.uptimeMillis())
                .isGreaterThan(ManagementFactory.getRuntimeMXBean().getUptime() / 2);
    }

    @Test
    void aReturnFromThePastIsNoLeap() {
        error.set(-1000 * HOUR);
        collector.beat();
        error.set(0);

        assertThat(collector.beat().alarms()).isEmpty();
    }
}
