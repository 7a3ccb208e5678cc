package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;

/** A town's first four weeks are the archive, and the live run begins after them. */
class SeedComparisonTest {
    private static final int DAYS = 28;
    private static final SpikeDetector DETECTOR =
            new SpikeDetector(Method.ADAPTIVE, 2, Town.CALENDAR.zone().getId(), true);

    /** The archive has so many times the live run's posts of the topic, and of all topics. */
    private record Case(Town.Topic topic, double own, double all, int gap, List<SeedComparison.Verdict> reached) {
        Case(long town, double own, double all, int gap) {
            this(new Town(town, DAYS + gap + 14).topic(0, 100, 100), own, all, gap, new ArrayList<>());
        }

        SeriesVersion seeded() {
            return topic.version().withSeed("seed");
        }

        List<SignalRow> past(List<SignalRow> rows, int perDay) {
            var series = new SeriesKey(seeded().id(), Slice.ALL);
            return rows.subList(0, DAYS * perDay).stream()
                    .map(row -> Town.scaled(row, series, own, all))
                    .toList();
        }

        List<SignalRow> live(List<SignalRow> rows, int perDay) {
            return rows.subList((DAYS + gap) * perDay, rows.size());
        }

        Optional<SeedComparison.Verdict> after(List<SignalRow> hours) {
            return SeedComparison.of(
                    List.of(new SeedComparison.Pair(seeded(), Slice.ALL, List.of(), past(topic.hours(), 24), hours)));
        }

        Optional<SeedComparison.Verdict> after(int hours) {
            return after(live(topic.hours(), 24).subList(0, hours));
        }

        SeedComparison.Verdict verdict() {
            if (reached.isEmpty()) {
                reached.add(IntStream.rangeClosed(1, 24)
                        .mapToObj(this::after)
                        .flatMap(Optional::stream)
                        .findFirst()
                        .orElseThrow());
            }
            return reached.get(0);
        }

        List<Alert> alerts(List<SignalRow> live, List<SignalRow> past) {
            var ancestry = new Ancestry(live.get(0).series(), verdict().handovers());
            return DETECTOR.judge(live, CarriedHistory.of(ancestry, key -> past), 0, Long.MAX_VALUE, new Watchlist())
                    .alerts();
        }

        int falseAlerts() {
            return alerts(live(topic.days(), 1), past(topic.days(), 1)).size()
                    + alerts(live(topic.hours(), 24), past(topic.hours(), 24)).size();
        }

        boolean findsOnTheFirstDay(double rise) {
            SignalRow day = live(topic.days(), 1).get(0);
            return alerts(List.of(Town.scaled(day, day.series(), rise, 1)), past(topic.days(), 1)).stream()
                    .anyMatch(alert -> alert.signal().equals(Measures.POSTS) && !alert.provisional());
        }
    }

    @Test
    void anArchiveThatIsAlikeIsTakenAfterOneHourAndTheFirstDayCanAlert() {
        var alike = new Case(1, 1, 1, 0);

        assertThat(alike.after(0)).isEmpty();
        assertThat(alike.after(1).orElseThrow().note()).isEmpty();
        assertThat(alike.findsOnTheFirstDay(1)).isFalse();
        assertThat(alike.findsOnTheFirstDay(3)).isTrue();
    }

    @Test
    void aSmallSampleIsRefusedWithTheCause() {
        var sample = new Case(1, 0.1, 0.1, 0);

        assertThat(sample.after(5)).isEmpty();
        assertThat(sample.verdict().handovers()).isEmpty();
        assertThat(sample.verdict().note()).contains("where the archive has about", "sample");
    }

    @Test
    void aTopicWithAnotherShareIsConvertedAndNamed() {
        var other = new Case(1, 1, 4, 0);

        assertThat(other.verdict().note()).contains("topic 0", "converted");
        assertThat(other.alerts(other.live(other.topic.days(), 1), other.past(other.topic.days(), 1)))
                .noneMatch(alert -> alert.signal().equals(Measures.POSTS));
        assertThat(other.findsOnTheFirstDay(6)).isTrue();
    }

    @Test
    void anEventInTheFirstHoursIsNotTakenForAnotherArchive() {
        var alike = new Case(1, 1, 1, 0);
        var hours = new ArrayList<>(alike.live(alike.topic.hours(), 24).subList(0, 4));
        hours.set(0, Town.scaled(hours.get(0), hours.get(0).series(), 20, 1));

        assertThat(alike.after(hours.subList(0, 1))).isEmpty();
        assertThat(alike.after(hours).orElseThrow().note()).isEmpty();
    }

    @Test
    void aGapBeforeTheLiveRunWidensTheLimits() {
        assertThat(doubtOf(new Case(1, 1, 1, 60))).isGreaterThan(10 * doubtOf(new Case(1, 1, 1, 0)));
    }

    @Test
    void seededRowsRaiseNothing() {
        var alike = new Case(1, 1, 1, 0);
        var past = new ArrayList<>(alike.past(alike.topic.days(), 1));
        past.set(DAYS - 1, Town.scaled(past.get(DAYS - 1), past.get(0).series(), 10, 1));

        assertThat(DETECTOR.judge(past, 0, Long.MAX_VALUE, new Watchlist()).alerts())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 0", "1, 1, 30", "0.5, 0.5, 0", "0.1, 0.1, 0", "1, 3, 0", "1, 0.33, 0", "1, 0.02, 0"})
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void noArchiveBreaksTheBudget(double own, double all, int gap) {
        List<Case> cases = IntStream.range(0, 30)
                .mapToObj(town -> new Case(300 + town, own, all, gap))
                .toList();
        double aMonth = cases.stream().mapToInt(Case::falseAlerts).average().orElseThrow() * 30 / 14;
        System.out.printf(
                Locale.ROOT,
                "topic x%s, all x%s, gap %d: %d of 30 refused, %.2f false alerts a month; found x3 %d, x5 %d%n",
                own,
                all,
                gap,
                cases.stream()
                        .filter(one -> one.verdict().handovers().isEmpty())
                        .count(),
                aMonth,
                cases.stream().filter(one -> one.findsOnTheFirstDay(3)).count(),
                cases.stream().filter(one -> one.findsOnTheFirstDay(5)).count());
        assertThat(aMonth).isLessThan(2);
    }

    private static double doubtOf(Case one) {
        return one.verdict().handovers().get(0).shifts().get(Measures.POSTS).doubt();
    }
}
