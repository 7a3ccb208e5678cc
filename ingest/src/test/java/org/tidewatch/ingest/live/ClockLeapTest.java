package org.tidewatch.ingest.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.time.Span;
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
    private final Intake intake = intakeWith(Schedule.DEFAULT);
    private final Collector collector = collectorOf(intake);

    private static Intake intakeWith(Schedule schedule) {
        return new Intake(Outlet.NOWHERE, new Pseudonyms(new byte[1]), schedule, new Plan(Map.of(), "UTC", "none"));
    }

    private Collector collectorOf(Intake fed) {
        return new Collector(
                fed,
                new CollectionClock(
                        () -> NOW.plusMillis(elapsed.get() + asleep.get() + error.get()),
                        elapsed::get,
                        () -> elapsed.get() + asleep.get()),
                1);
    }

    @Test
    void aLeapOfDaysSealsNothingAndPostsAreCountedMeanwhile() {
        error.set(30 * 24 * HOUR);
        elapsed.set(HOUR);
        post(NOW);

        CollectionReport held = collector.beat();
        assertThat(held.clock()).isEqualTo(NOW.toEpochMilli() + HOUR);
        assertThat(held.alarms()).singleElement().asString().contains("CLOCK", "far ahead");

        error.set(0);
        assertThat(collector.beat().alarms()).isEmpty();
        assertThat(intake.published()).isOne();
        assertThat(intake.withheld()).isEmpty();
    }

    @Test
    void aStartWithTheClockDaysAheadFollowsThePostsInstead() {
        Instant truth = NOW.minus(Duration.ofDays(30));
        collector.resumeFrom(truth.toEpochMilli() - 5 * HOUR);
        collector.feedOf("posts").covered(new Span(NOW.toEpochMilli() - 1000, NOW.toEpochMilli()));
        CollectionReport first = collector.beat();
        assertThat(first.clock()).isEqualTo(truth.toEpochMilli() - 5 * HOUR);
        assertThat(first.coveredUntil()).isEmpty();

        post(truth);
        post(Instant.parse("2099-01-01T00:00:00Z"));
        assertThat(collector.beat().clock()).isEqualTo(truth.toEpochMilli());
        assertThat(collector.feedOf("posts").knowsTime()).isFalse();

        error.set(truth.toEpochMilli() - NOW.toEpochMilli());
        post(truth);
        assertThat(collector.feedOf("posts").knowsTime()).isTrue();
        assertThat(collector.beat().alarms()).isEmpty();
        assertThat(intake.withheld()).isEmpty();
    }

    @Test
    void aStartAfterALongPauseIsConfirmedByItsFirstPostWithNoAlarm() {
        collector.resumeFrom(NOW.toEpochMilli() - 30 * 24 * HOUR);
        assertThat(collector.beat().alarms()).isEmpty();
        post(NOW.minusSeconds(5));
        assertThat(collector.beat().clock()).isEqualTo(NOW.toEpochMilli());

        asleep.set(64 * HOUR);
        assertThat(collector.beat().clock()).isEqualTo(NOW.toEpochMilli() + 64 * HOUR);
    }

    @Test
    void aSleepThatTheSystemDoesNotCountIsConfirmedByAPost() {
        error.set(64 * HOUR);
        assertThat(collector.beat().clock()).isEqualTo(NOW.toEpochMilli());
        post(NOW.plusMillis(64 * HOUR));
        assertThat(collector.beat().clock()).isEqualTo(NOW.toEpochMilli() + 64 * HOUR);
    }

    private void post(Instant time) {
        collector.feedOf("posts").accept(new Item.RawPost("1", "1", 0, "ada", time, "rain", "en", false));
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
        elapsed.set(HOUR);
        assertThat(collector.beat().alarms()).singleElement().asString().contains("far ahead");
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

    @Test
    void undatedPostsEndADoubtThatHasStoodWithNoPostAgainstIt() {
        Feed feed = collector.feedOf("posts");
        collector.resumeFrom(NOW.toEpochMilli() - 30 * 24 * HOUR);
        feed.needsTime();
        assertThat(feed.knowsTime()).isFalse();

        elapsed.set(HOUR);
        post(NOW.minus(Duration.ofDays(20)));
        feed.needsTime();
        assertThat(feed.knowsTime()).isFalse();

        elapsed.addAndGet(HOUR / 4);
        assertThat(feed.knowsTime()).isFalse();
        feed.needsTime();
        assertThat(feed.knowsTime()).isTrue();
        assertThat(collector.beat().clock()).isEqualTo(NOW.toEpochMilli() + elapsed.get());
    }

    @Test
    void aLeapThatWouldMakePostsLateIsDoubtedHoweverShortTheLateness() {
        Intake strict = intakeWith(new Schedule(Duration.ofHours(2), Duration.ofDays(1), Duration.ZERO));
        Collector fed = collectorOf(strict);
        error.set(5 * HOUR);

        fed.feedOf("posts").accept(new Item.RawPost("1", "1", 0, "ada", NOW, "rain", "en", false));

        assertThat(fed.beat().clock()).isEqualTo(NOW.toEpochMilli());
        assertThat(strict.published()).isOne();
    }

    @Test
    void aFirstStartWhoseClockMakesEveryPostLateRaisesAnAlarm() {
        Instant truth = NOW.minus(Duration.ofDays(30));
        post(truth);
        assertThat(collector.beat().alarms()).isEmpty();

        IntStream.range(0, 100).forEach(i -> post(truth));
        assertThat(collector.beat().alarms()).singleElement().asString().contains("CLOCK", "too old");

        IntStream.range(0, 20).forEach(i -> post(NOW));
        assertThat(collector.beat().alarms()).isEmpty();
    }
}
