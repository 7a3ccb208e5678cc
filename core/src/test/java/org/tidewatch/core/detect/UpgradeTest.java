package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.core.detect.Upgrade.DAY;
import static org.tidewatch.core.detect.Upgrade.HOUR;
import static org.tidewatch.core.detect.Upgrade.SIGNAL;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.detect.Upgrade.Change;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.time.Grain;

/** Detection across a change of model, from the held posts to the alerts. */
class UpgradeTest {
    private static final SpikeDetector DETECTOR = SpikeDetector.defaults("UTC");

    /** Sums over upgrades: false alarms in the days after each, and rises that were found on its next day. */
    private static final class Outcome {
        int falseDays;
        int falseHours;
        int days;
        int hours;
        int steepHours;

        void add(Upgrade upgrade, boolean carried) {
            for (Grain grain : List.of(Grain.DAY, Grain.HOUR)) {
                List<SignalRow> rows = carried ? upgrade.after(grain) : upgrade.unchanged(grain);
                CarriedHistory history = carried ? upgrade.carried(grain) : CarriedHistory.NONE;
                int alarms = alerts(DETECTOR, rows, history, upgrade.time).size();
                if (grain == Grain.DAY) {
                    falseDays += alarms;
                    days += finds(DETECTOR, rows, history, upgrade.nextDay, 3) ? 1 : 0;
                } else {
                    falseHours += alarms;
                    hours += finds(DETECTOR, rows, history, upgrade.nextDay + 9 * HOUR, 3) ? 1 : 0;
                    steepHours += finds(DETECTOR, rows, history, upgrade.nextDay + 9 * HOUR, 5) ? 1 : 0;
                }
            }
        }

        @Override
        public String toString() {
            return "false days %d, hours %d; found day x3 %d, hour x3 %d, x5 %d"
                    .formatted(falseDays, falseHours, days, hours, steepHours);
        }
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"RARE_SIGNAL", "OLD_MODEL_SAW_NONE"})
    void theChangeAloneRaisesNothingAndAThreefoldRiseOnTheNextDayAlerts(Change change) {
        var outcome = new Outcome();
        for (int seed = 0; seed < 6; seed++) {
            outcome.add(new Upgrade(change, 200, 35, seed), true);
        }
        assertThat(outcome.falseDays + outcome.falseHours)
                .as(outcome.toString())
                .isLessThanOrEqualTo(1);
        assertThat(outcome.days).as(outcome.toString()).isEqualTo(6);
        assertThat(outcome.hours).as(outcome.toString()).isPositive();
        assertThat(outcome.steepHours).as(outcome.toString()).isGreaterThanOrEqualTo(5);
    }

    @Test
    void aSignalThatTheOldModelNeverGaveRaisesNothingByAppearing() {
        var outcome = new Outcome();
        for (int seed = 0; seed < 6; seed++) {
            outcome.add(new Upgrade(Change.OLD_MODEL_SAW_NONE, 200, 35, seed), true);
        }
        assertThat(outcome.falseDays + outcome.falseHours).isZero();
        // The limit is wider, as the versions share no post with the signal.
        assertThat(outcome.days).isGreaterThanOrEqualTo(4);
    }

    @Test
    void withoutTheHandoverTheSameChangeAlarmsOrBlinds() {
        var upgrade = new Upgrade(Change.RATE_DOUBLES, 200, 35, 0);

        assertThat(alerts(DETECTOR, upgrade.spliced(Grain.DAY), CarriedHistory.NONE, upgrade.time))
                .isNotEmpty();
        assertThat(finds(DETECTOR, upgrade.after(Grain.DAY), CarriedHistory.NONE, upgrade.nextDay, 10))
                .isFalse();
    }

    @Test
    void theBandIsWiderAfterALargerChangeAndNarrowsAgain() {
        List<Double> small = widths(new Upgrade(Change.A_TENTH_DIFFER, 200, 35, 1));
        List<Double> large = widths(new Upgrade(Change.HALF_DIFFER, 200, 35, 1));

        assertThat(large).hasSize(Upgrade.DAYS_AFTER);
        assertThat(large.get(0)).isGreaterThan(1.2 * small.get(0)).isGreaterThan(1.2 * large.get(7));
    }

    /** The estimates start afresh after 14, 28 and 56 days, whichever version counted those. */
    @ParameterizedTest
    @ValueSource(ints = {10, 24, 52})
    void daysOfBothVersionsMakeUpTheWarmUp(int daysBefore) {
        var upgrade = new Upgrade(Change.RATE_DOUBLES, 200, daysBefore, 2);
        List<SignalRow> rows = upgrade.after(Grain.DAY);
        CarriedHistory carried = upgrade.carried(Grain.DAY);

        assertThat(DETECTOR.bands(rows, carried, SIGNAL, Alert.Unit.AUTHORS, 0))
                .hasSize(Upgrade.DAYS_AFTER - Math.max(0, 14 - daysBefore));
        assertThat(alerts(DETECTOR, rows, carried, 0)).isEmpty();
        assertThat(finds(DETECTOR, rows, carried, upgrade.nextDay + 8 * DAY, 3)).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"EARS_C2", "FARRINGTON"})
    void aPublishedMethodIsCarriedToo(Method method) {
        var detector = new SpikeDetector(method, 2, "UTC");
        var upgrade = new Upgrade(Change.RATE_DOUBLES, 200, method.warmUpDays() + 7, 3);
        List<SignalRow> rows = upgrade.after(Grain.DAY);

        assertThat(finds(detector, upgrade.spliced(Grain.DAY), CarriedHistory.NONE, upgrade.nextDay, 1))
                .isTrue();
        assertThat(finds(detector, rows, upgrade.carried(Grain.DAY), upgrade.nextDay, 1))
                .isFalse();
        assertThat(finds(detector, rows, upgrade.carried(Grain.DAY), upgrade.nextDay, 3))
                .isTrue();
    }

    /** Prints the figures of docs/alerts.md. */
    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    @SuppressWarnings("EnumOrdinal") // Only varies the seeds.
    void anUpgradeKeepsToTheBudget(Change change) {
        for (int posts : new int[] {20, 200}) {
            var carried = new Outcome();
            var unchanged = new Outcome();
            for (int seed = 0; seed < 100; seed++) {
                var upgrade = new Upgrade(change, posts, 35, seed + 1000L * (change.ordinal() + posts));
                carried.add(upgrade, true);
                unchanged.add(upgrade, false);
            }
            System.out.printf(
                    Locale.ROOT, "%s, %d an hour%n  carried: %s%n  no change: %s%n", change, posts, carried, unchanged);
            // One signal's budget is about 4 false alarms in these 1,400 days.
            assertThat(carried.falseDays + carried.falseHours).isLessThanOrEqualTo(8);
        }
    }

    private static List<Double> widths(Upgrade upgrade) {
        return DETECTOR
                .bands(upgrade.after(Grain.DAY), upgrade.carried(Grain.DAY), SIGNAL, Alert.Unit.AUTHORS, 0)
                .stream()
                .map(band -> (band.high() - band.low()) / band.expected())
                .toList();
    }

    private static boolean finds(
            SpikeDetector detector, List<SignalRow> rows, CarriedHistory carried, long start, double times) {
        List<SignalRow> until =
                rows.stream().filter(row -> row.bucket().start() <= start).toList();
        return !alerts(detector, Upgrade.withRise(until, start, times), carried, start)
                .isEmpty();
    }

    private static List<Alert> alerts(SpikeDetector detector, List<SignalRow> rows, CarriedHistory carried, long from) {
        return detector.judge(rows, carried, from, Long.MAX_VALUE, new Watchlist()).alerts().stream()
                .filter(alert -> alert.signal().equals(SIGNAL))
                .toList();
    }
}
