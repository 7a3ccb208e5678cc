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
import org.tidewatch.core.time.Period;
import org.tidewatch.research.association.Question.Dated;
import org.tidewatch.research.association.Question.Event;
import org.tidewatch.research.association.Series.Ratio;

class AssociationTest {
    private static final int DAYS = 150;
    private static final Question PLAIN = Invented.question(List.of(0), null, false, null);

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

        var association = new Association(
                null,
                Invented.series(1, outcome),
                Invented.question(List.of(0), new Event(day(100), day(109)), true, null));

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

        var aligned = Alignment.of(new Series("fear", "posts", true, shares), Invented.series(7, 1, 2, 3), PLAIN);

        assertThat(aligned.column(row -> row.signal().get(0))).containsExactly(106.0 / 16, 105.0 / 15);
        assertThat(aligned.leftOut()).isEqualTo(1);
    }

    @Test
    void aDateCanEndItsWeekAndTheUserMustSayWhich() {
        Arrays.setAll(signal, day -> day);
        Series days = Invented.series(1, signal);
        Series weeks = Invented.series(7, 1, 2, 3);

        assertThat(Alignment.of(days, weeks, asking(Dated.END, false))
                        .column(row -> row.signal().get(0)))
                .containsExactly(4, 11);
        assertThatThrownBy(() -> Alignment.of(days, weeks, asking(null, false))).hasMessageContaining("--dated end");
    }

    @Test
    void onlyWholeWeeksOfAnOutcomeCount() {
        Arrays.setAll(outcome, day -> day == 9 || day >= 25 ? Double.NaN : day);

        assertThat(Alignment.of(null, Invented.series(1, outcome), asking(null, true))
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
                .hasMessageContaining("--log needs values above zero");
        assertThatThrownBy(() -> related(Invented.question(List.of(0), new Event(day(3), null), false, null)))
                .hasMessageContaining("has 3 values before it");
        assertThatThrownBy(() -> related(Invented.question(List.of(140), null, false, null)))
                .hasMessageContaining("Only 10 days");
        Arrays.fill(signal, 0.1);
        assertThatThrownBy(() -> related(PLAIN)).hasMessageContaining("'lag 0' is constant");
    }

    private Association related(Question question) {
        return new Association(Invented.series(1, signal), Invented.series(1, outcome), question);
    }

    private static Question asking(@Nullable Dated dated, boolean byWeek) {
        return new Question(List.of(0), null, null, Period.ALWAYS, dated, byWeek, false, true, true, null, null);
    }

    private static LocalDate day(int number) {
        return Invented.MONDAY.plusDays(number);
    }
}
