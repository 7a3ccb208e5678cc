package org.tidewatch.research.association;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.ResearchSettings;
import org.tidewatch.research.association.AssociationRequest.Dated;
import org.tidewatch.research.association.AssociationRequest.Event;

class AssociationTest {
    private static final int DAYS = 150;
    private static final AssociationRequest PLAIN = Invented.question(List.of(0), null, false, null);

    private final Random random = new Random(1);
    private final double[] signal = Noise.AR_06.draw(DAYS, 1, random);
    private final double[] outcome = Noise.AR_06.draw(DAYS, 1, random);

    @Test
    void aLinkIsFoundAtItsLagAcrossGaps() {
        Arrays.setAll(outcome, day -> day < 2 ? Double.NaN : outcome[day] + 2 * signal[day - 2]);
        signal[50] = Double.NaN;
        outcome[90] = Double.NaN;

        var association = related(Invented.question(List.of(0, 1, 2), null, false, null));

        assertThat(association.effects())
                .filteredOn(effect -> effect.adjustedP() < 0.01)
                .extracting(Effect::term)
                .containsExactly("lag 2", "all lags");
        assertThat(association.effects().get(2).coefficient()).isCloseTo(2, within(0.25));
        assertThat(association.observations())
                .hasSize(DAYS - 2 - 3 - 1)
                .extracting(Observation::date)
                .doesNotContain(day(50), day(51), day(52), day(90));
    }

    @Test
    void aPassingEventHasItsSizeAndCountsAsOneTest() {
        Arrays.setAll(outcome, day -> (1000 + 10 * outcome[day]) * (day >= 100 && day < 110 ? 1.5 : 1));

        var association = Invented.associate(
                Invented.question(List.of(0), new Event(day(100), day(109)), true, null),
                null,
                Invented.series(1, outcome));

        Effect level = association.effects().get(0);
        Effect excess = association.effects().get(1);
        assertThat(50.0).isBetween(level.low(), level.high()).isCloseTo(level.effect(), within(3.0));
        assertThat(5000.0).isBetween(excess.low(), excess.high()).isCloseTo(excess.effect(), within(300.0));
        assertThat(List.of(level.adjustedP(), excess.adjustedP())).containsOnly(level.p());
        assertThat(association.observations())
                .filteredOn(seen -> seen.withoutEvent() != null)
                .hasSize(10);
    }

    @Test
    void aWeekOfSharesIsItsCountsOverItsTotalsAndMayLackOneDay() {
        var shares = new TreeMap<LocalDate, Ratio>();
        for (int day = 0; day < 21; day++) {
            shares.put(day(day), day % 7 == 0 ? new Ratio(100, 10) : new Ratio(1, 1));
        }
        List.of(8, 15, 16).forEach(day -> shares.remove(day(day)));

        var aligned = Invented.align(
                new DatedSeries("fear", "posts", true, false, shares), Invented.series(7, 1, 2, 3), PLAIN);

        assertThat(aligned.column(row -> row.signal(0))).containsExactly(106.0 / 16, 105.0 / 15);
        assertThat(aligned.leftOut()).isEqualTo(1);
    }

    @Test
    void aDateCanEndItsWeekAndTheUserMustSayWhich() {
        Arrays.setAll(signal, day -> day);
        DatedSeries days = Invented.series(1, signal);
        DatedSeries weeks = Invented.series(7, 1, 2, 3);

        assertThat(Invented.align(days, weeks, asking(Dated.END, false)).column(row -> row.signal(0)))
                .containsExactly(4, 11);
        assertThatThrownBy(() -> Invented.align(days, weeks, asking(null, false)))
                .hasMessageContaining(ResearchSettings.DATED + " end");
    }

    @Test
    void isoWeeksMeetOnlyTheWeeksThatHaveTheirDays() {
        var isoWeeks = new DatedSeries(
                "fear", "posts", true, true, Invented.series(7, 10, 20, 30).values());
        DatedSeries mondays = Invented.series(7, 1, 2, 3);
        DatedSeries sundays = on(day(6), day(13), day(20));

        assertThat(Invented.align(isoWeeks, sundays, asking(Dated.END, false)).column(row -> row.signal(0)))
                .containsExactly(10, 20, 30);
        assertThat(Invented.align(sundays, isoWeeks, asking(Dated.END, false)).column(row -> row.signal(0)))
                .containsExactly(0, 1, 2);
        assertThat(Invented.align(null, isoWeeks, asking(null, false))
                        .rows()
                        .get(0)
                        .span()
                        .last())
                .isEqualTo(day(6));
        assertThatThrownBy(() -> Invented.align(isoWeeks, mondays, asking(Dated.END, false)))
                .hasMessageContaining("the outcome's periods");
        assertThatThrownBy(() -> Invented.align(isoWeeks, mondays, asking(null, false)))
                .hasMessageContaining(ResearchSettings.DATED + " end");
        assertThatThrownBy(() -> Invented.align(mondays, isoWeeks, asking(null, false)))
                .hasMessageContaining(ResearchSettings.DATED + " end");
    }

    @Test
    void monthsThatAreDatedByTheirEndsLagByMonths() {
        DatedSeries months = on(day(30), day(58), day(89), day(119), day(150));
        var question = new AssociationRequest(
                List.of(1), null, null, Period.ALWAYS, null, false, false, false, true, true, null, null, null);

        assertThat(Invented.align(months, months, question).column(row -> row.signal(0)))
                .containsExactly(0, 1, 2, 3);
    }

    @Test
    void daysOutsideTheChosenDatesReachNoLagAndNoWeek() {
        Arrays.setAll(signal, day -> day);
        DatedSeries days = Invented.series(1, signal);
        var dates = new Period(day(1), day(16));
        var lagged = new AssociationRequest(
                List.of(1), null, null, dates, null, false, false, false, true, true, null, null, null);
        var weekly = new AssociationRequest(
                List.of(0), null, null, dates, null, true, false, false, true, true, null, null, null);

        assertThat(Invented.align(days, days, lagged).column(row -> row.signal(0)))
                .startsWith(1)
                .endsWith(15);
        assertThat(Invented.align(days, days, weekly)
                        .column(row -> row.outcome().value()))
                .containsExactly(10);
        assertThatThrownBy(() -> Invented.align(on(day(0)), days, lagged))
                .hasMessageContaining("no value within " + ResearchSettings.FROM.toString());
    }

    @Test
    void onlyWholeWeeksOfAnOutcomeCount() {
        Arrays.setAll(outcome, day -> day == 9 || day >= 25 ? Double.NaN : day);

        assertThat(Invented.align(null, Invented.series(1, outcome), asking(null, true))
                        .column(row -> row.outcome().value()))
                .containsExactly(3, 17);
    }

    @Test
    void aWildDayIsNamed() {
        outcome[70] += 30;

        assertThat(related(PLAIN).notes()).anyMatch(note -> note.contains("far from the model on " + day(70)));
    }

    @Test
    void whatCannotBeEstimatedIsRefused() {
        assertThatThrownBy(() -> related(Invented.question(List.of(0), null, true, null)))
                .hasMessageContaining(ResearchSettings.LOG + " needs values above zero");
        assertThatThrownBy(() -> related(Invented.question(List.of(0), new Event(day(3), null), false, null)))
                .hasMessageContaining("has 3 values before it");
        assertThatThrownBy(() -> related(Invented.question(List.of(140), null, false, null)))
                .hasMessageContaining("Only 10 days");
        Arrays.fill(signal, 0.1);
        assertThatThrownBy(() -> related(PLAIN)).hasMessageContaining("in every day that can be used");
    }

    private Association related(AssociationRequest question) {
        return Invented.associate(question, Invented.series(1, signal), Invented.series(1, outcome));
    }

    private static AssociationRequest asking(@Nullable Dated dated, boolean byWeek) {
        return new AssociationRequest(
                List.of(0), null, null, Period.ALWAYS, dated, byWeek, false, false, true, true, null, null, null);
    }

    /** The values count up from zero. */
    private static DatedSeries on(LocalDate... dates) {
        var values = new TreeMap<LocalDate, Ratio>();
        for (LocalDate date : dates) {
            values.put(date, new Ratio(values.size(), 1));
        }
        return new DatedSeries("calls", "calls", false, false, values);
    }

    private static LocalDate day(int number) {
        return Invented.MONDAY.plusDays(number);
    }
}
