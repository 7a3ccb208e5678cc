package org.tidewatch.core.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.TimeEstimate;

class ScoringSampleTest {
    private static final ScoringSample TENTH = new ScoringSample(0.1, 1);

    @Test
    void theDrawNeverChanges() {
        assertThat(IntStream.range(0, 60).filter(id -> TENTH.draws("" + id))).containsExactly(1, 21, 33, 34, 37, 50);
    }

    @Test
    void idsInARowAndSeedsAreDrawnIndependently() {
        var other = new ScoringSample(0.1, 2);
        int[] drawn =
                IntStream.range(0, 100_000).filter(id -> TENTH.draws("" + id)).toArray();

        assertThat(drawn.length).isBetween(9_700, 10_300);
        assertThat(IntStream.of(drawn).filter(id -> TENTH.draws("" + (id + 1))).count())
                .isBetween(900L, 1_100L);
        assertThat(IntStream.of(drawn).filter(id -> other.draws("" + id)).count())
                .isBetween(900L, 1_100L);
        assertThat(IntStream.range(0, 10_000).filter(id -> new ScoringSample(0, 1).draws("" + id)))
                .isEmpty();
    }

    @Test
    void aShareIsAPercentageOrAFractionUnderOne() {
        assertThat(Stream.of("0.7%", " 0.7 %", "0.007").map(ScoringSample::rateOf))
                .containsOnly(0.007);
        for (String wrong : new String[] {"1", "100%", "-1%", "", "%", "NaN", "1,5%", "1e2147483647%"}) {
            assertThatThrownBy(() -> ScoringSample.rateOf(wrong)).isInstanceOf(TidewatchException.class);
        }
    }

    @Test
    void theRateAndTheSeedArePartOfEveryVersion() {
        var full = new Plan(Map.of("rain", "rain"), "UTC", "model");
        Plan sampled = full.sampling(TENTH);

        assertThat(Stream.of(
                                full,
                                sampled,
                                full.sampling(new ScoringSample(0.1, 2)),
                                full.sampling(new ScoringSample(0, 1)))
                        .flatMap(plan -> plan.versions().stream().map(SeriesVersion::id)))
                .doesNotHaveDuplicates();
        assertThat(sampled.versions().get(1).population())
                .isEqualTo(sampled.versions().get(0));
        assertThat(Json.read(Json.text(sampled), Plan.class)).isEqualTo(sampled);
    }

    @Test
    void aSampleIsSuggestedOnlyWhereItSavesMuchOfALongTime() {
        assertThat(new TimeEstimate(10_000_000, false, 200, 4_500, 0.01).suggestedRate())
                .contains(0.01);
        assertThat(new TimeEstimate(2_000_000, false, 50, 900, 0.01).suggestedRate())
                .contains(0.05);
        assertThat(new TimeEstimate(10_000_000, false, 200, 4_500, 0.8).suggestedRate())
                .isEmpty();
        assertThat(new TimeEstimate(500_000, false, 20, 230, 0.01).suggestedRate())
                .isEmpty();
    }
}
