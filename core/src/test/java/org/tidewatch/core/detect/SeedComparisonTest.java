package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.detect.SeedComparison.Standing;
import org.tidewatch.core.detect.SeedComparison.Verdict;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Grain;

/** A town's first four weeks are the archive, and the live run begins after them. */
class SeedComparisonTest {
    private static final int DAYS = 28;
    private static final String DISTRESS = "suicide.ideation";
    private static final SpikeDetector DETECTOR =
            new SpikeDetector(Method.ADAPTIVE, 2, Town.CALENDAR.zone().getId(), true);

    private static final class Case {
        final SeriesVersion seeded;
        final List<SignalRow> pastHours;
        final List<SignalRow> pastDays;
        final List<SignalRow> hours;
        final List<SignalRow> days;
        private final Map<Integer, Verdict> verdicts = new HashMap<>();

        /** The archive has so many times the live run's posts of the topic, and of all topics. */
        Case(long town, double own, double all, int gap) {
            Town.Topic topic = new Town(town, DAYS + gap + 14).topic(0, 100, 100);
            seeded = topic.version().withSeed("seed");
            var random = new Random(town);
            var series = new SeriesKey(seeded.id(), Slice.ALL);
            UnaryOperator<SignalRow> archived = row -> sampled(Town.scaled(row, series, 1, all), own, random);
            pastHours = new ArrayList<>(
                    topic.hours().stream().limit(DAYS * 24).map(archived).toList());
            pastDays = new ArrayList<>(
                    topic.days().stream().limit(DAYS).map(archived).toList());
            days = new ArrayList<>(topic.days().subList(DAYS + gap, topic.days().size()));
            hours = new ArrayList<>(topic.hours().stream()
                    .filter(row -> row.bucket().start() >= days.get(0).bucket().start())
                    .toList());
        }

        Verdict after(int count) {
            return verdicts.computeIfAbsent(
                    SeedComparison.hoursToCompare(pairAfter(count)).size(), size -> after(size, false));
        }

        Verdict after(int count, boolean wholePlatform) {
            return new SeedComparison(
                            List.of(pairAfter(count)),
                            wholePlatform,
                            days.get(0).bucket().start())
                    .verdict();
        }

        private SeedComparison.Pair pairAfter(int count) {
            return new SeedComparison.Pair(seeded, Slice.ALL, List.of(), pastHours, hours.subList(0, count));
        }

        List<Alert> alerts(List<SignalRow> live, int comparedHours, long from) {
            var ancestry =
                    new Ancestry(live.get(0).series(), after(comparedHours).handovers());
            List<SignalRow> past = live.get(0).bucket().grain() == Grain.DAY ? pastDays : pastHours;
            return DETECTOR.judge(live, CarriedHistory.of(ancestry, key -> past), from, Long.MAX_VALUE, new Watchlist())
                    .alerts();
        }

        /** Each bucket is judged by the verdict that stood when it ended, as its alert may have been sent then. */
        List<Alert> everRaised() {
            var raised = new ArrayList<Alert>();
            int[] looks = {0, 1, 2, 4, 6, 12, 24, 48, hours.size()};
            for (int i = 1; i < looks.length; i++) {
                raised.addAll(alerts(
                        hours.subList(0, looks[i]),
                        looks[i - 1],
                        hours.get(looks[i - 1]).bucket().start()));
            }
            raised.addAll(alerts(days.subList(0, 1), 12, 0));
            raised.addAll(alerts(days, 48, days.get(1).bucket().start()));
            return raised;
        }

        Case withRise(double factor, int firstHours) {
            IntStream.range(0, firstHours)
                    .forEach(i ->
                            hours.set(i, Town.scaled(hours.get(i), hours.get(i).series(), factor, 1)));
            days.set(
                    0,
                    Town.scaled(
                            days.get(0), days.get(0).series(), 1 + (factor - 1) * Math.min(24, firstHours) / 24, 1));
            verdicts.clear();
            return this;
        }

        List<Alert> ofFirstDay(int comparedHours) {
            return alerts(days.subList(0, 1), comparedHours, 0).stream()
                    .filter(alert -> alert.signal().equals(Measures.POSTS))
                    .toList();
        }
    }

    @Test
    void anArchiveThatIsAlikeGivesFullAlertsAfterOneHourAndIsSettledAfterTwoDays() {
        var alike = new Case(1, 1, 1, 0);

        assertThat(List.of(0, 1, 47, 48))
                .map(hours -> alike.after(hours).standing())
                .containsExactly(Standing.ON_TRIAL, Standing.INTERIM, Standing.INTERIM, Standing.USED);
        assertThat(alike.ofFirstDay(24)).isEmpty();
        alike.days.set(0, Town.scaled(alike.days.get(0), alike.days.get(0).series(), 3, 1));
        assertThat(alike.ofFirstDay(1)).extracting(Alert::provisional).containsExactly(false);
        assertThat(alike.ofFirstDay(0)).extracting(Alert::provisional).containsExactly(true);
    }

    @Test
    void aRiseThatFillsTheFirstDayAlertsAndDoesNotBecomeTheBaseline() {
        Case event = new Case(1, 1, 1, 0).withRise(5, 24);

        assertThat(event.alerts(event.hours.subList(0, 1), 0, 0))
                .anyMatch(alert -> alert.signal().equals(Measures.POSTS))
                .allMatch(Alert::provisional);
        assertThat(event.ofFirstDay(24)).extracting(Alert::provisional).containsExactly(true);
        assertThat(event.after(48).note()).isEmpty();
        assertThat(event.ofFirstDay(48)).extracting(Alert::provisional).containsExactly(false);
    }

    @Test
    void theHourInWhichTheRunBeganAlertsOnlyIfAWholeHourWould() {
        var alike = new Case(1, 1, 1, 0);
        SignalRow hour = alike.hours.get(0);
        long[] counts = hour.tally().counts().clone();
        Arrays.setAll(counts, i -> counts[i] / 10);
        SignalRow calm = begun(hour, counts.clone());
        for (String measure : List.of(Measures.POSTS, Measures.denominatorOf(DISTRESS), DISTRESS)) {
            counts[Measures.indexOf(measure)] += 200;
        }

        assertThat(alike.alerts(List.of(calm), 0, 0)).isEmpty();
        assertThat(alike.alerts(List.of(begun(hour, counts)), 0, 0))
                .anyMatch(alert -> alert.signal().equals(DISTRESS))
                .allMatch(Alert::provisional);
    }

    @Test
    void aSampleIsRefusedWithTheCauseAndSoonerOnAWholePlatform() {
        var sample = new Case(1, 0.1, 0.1, 0);

        assertThat(sample.after(6).standing()).isEqualTo(Standing.INTERIM);
        assertThat(sample.after(6, true).standing()).isEqualTo(Standing.REFUSED);
        assertThat(sample.after(48).standing()).isEqualTo(Standing.REFUSED);
        assertThat(sample.after(48).note()).contains("where the archive has about", "sample");
        assertThat(sample.withRise(5, 1).alerts(sample.hours.subList(0, 1), 48, 0))
                .isEmpty();
    }

    @Test
    void aTopicWithAnotherShareIsConvertedAndNamed() {
        var other = new Case(1, 1, 4, 0);

        assertThat(other.after(48).note()).contains("topic 0", "converted");
        assertThat(other.alerts(other.days, 48, other.days.get(1).bucket().start()))
                .noneMatch(alert -> alert.signal().equals(Measures.POSTS));
    }

    @Test
    void hoursBeforeAFeedsFirstPostAreNotCompared() {
        assertThat(new Case(1, 1, 1, 0).withRise(0, 60).after(60, true).standing())
                .isEqualTo(Standing.ON_TRIAL);
    }

    @Test
    void anArchiveWithNoAuthorsIsNoBaselineOfZero() {
        var feed = new Case(1, 1, 1, 0);
        feed.pastDays.replaceAll(row -> filtered(row, false));

        assertThat(feed.alerts(List.of(filtered(feed.days.get(0), true)), 0, 0)).isEmpty();
        assertThat(feed.alerts(List.of(filtered(feed.withRise(5, 24).days.get(0), true)), 0, 0))
                .isNotEmpty();
    }

    @Test
    void aGapBeforeTheLiveRunWidensTheLimits() {
        assertThat(doubtOf(new Case(1, 1, 1, 60))).isGreaterThan(10 * doubtOf(new Case(1, 1, 1, 0)));
    }

    @Test
    void seededRowsRaiseNothing() {
        List<SignalRow> past = new Case(1, 1, 1, 0).pastDays;
        past.set(DAYS - 1, Town.scaled(past.get(DAYS - 1), past.get(0).series(), 10, 1));

        assertThat(DETECTOR.judge(past, 0, Long.MAX_VALUE, new Watchlist()).alerts())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 0", "1, 1, 30", "0.5, 0.5, 0", "0.1, 0.1, 0", "1, 3, 0", "1, 0.33, 0", "1, 0.02, 0"})
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void noArchiveBreaksTheBudget(double own, double all, int gap) {
        List<Case> cases = LongStream.range(300, 330)
                .mapToObj(town -> new Case(town, own, all, gap))
                .toList();
        List<List<Alert>> raised = cases.stream().map(Case::everRaised).toList();
        double aMonth = raised.stream()
                        .flatMap(List::stream)
                        .filter(alert -> !alert.provisional())
                        .count()
                / 14.0;
        System.out.printf(
                Locale.ROOT,
                "topic x%s, all x%s, gap %d: %.2f false alerts a month. Of 30 starts, %d refused, %d had a false"
                        + " provisional alert, and %d found a first day x3%n",
                own,
                all,
                gap,
                aMonth,
                count(cases, one -> one.after(48).standing() == Standing.REFUSED),
                count(raised, alerts -> alerts.stream().anyMatch(Alert::provisional)),
                count(cases, one -> !one.withRise(3, 24).ofFirstDay(24).isEmpty()));
        assertThat(aMonth).isLessThan(2);
    }

    private static <T> long count(List<T> all, Predicate<T> test) {
        return all.stream().filter(test).count();
    }

    private static double doubtOf(Case one) {
        return one.after(48).handovers().get(0).shifts().get(Measures.POSTS).doubt();
    }

    /** Each post of a signal is kept by chance, as in a real sample. Scaling would leave too little noise. */
    private static SignalRow sampled(SignalRow row, double share, Random random) {
        if (share == 1) {
            return row;
        }
        long[] whole = row.tally().counts();
        long[] counts = Arrays.stream(whole)
                .map(count -> count == whole[0] ? -1 : kept(count, share, random))
                .toArray();
        long posts = kept(whole[0], share, random);
        Arrays.setAll(counts, i -> counts[i] < 0 ? posts : Math.min(posts, counts[i]));
        return new SignalRow(row.series(), row.bucket(), 1, row.stage(), 1, tallyOf(counts, true), row.population());
    }

    private static long kept(long count, double share, Random random) {
        return random.doubles(count).filter(draw -> draw < share).count();
    }

    /** With a tenth of it collected so far. */
    private static SignalRow begun(SignalRow hour, long[] counts) {
        long all = hour.population().count() / 10;
        return new SignalRow(
                hour.series(), hour.bucket(), 1, Stage.OPEN, 0.1, tallyOf(counts, true), new Amount(all, all, 0, 0));
    }

    private static SignalRow filtered(SignalRow row, boolean authors) {
        return new SignalRow(
                row.series(),
                row.bucket(),
                1,
                row.stage(),
                1,
                tallyOf(row.tally().counts(), authors),
                null);
    }

    private static Tally tallyOf(long[] counts, boolean authors) {
        long[] none = new long[counts.length];
        return new Tally(counts, authors ? counts.clone() : none, authors ? none : counts.clone(), none.clone());
    }
}
