package org.tidewatch.core.signal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

class MeasuresTest {
    @Test
    void everySignalAndTaskHasOnePlace() {
        var all = new ArrayList<>(Measures.SIGNALS);
        Arrays.stream(Task.values()).map(Task::id).forEach(all::add);

        assertThat(Measures.SIGNALS_AND_TASKS).containsExactlyInAnyOrderElementsOf(all);
    }

    @Test
    void placesOfTheFirstReleaseHaveNotMoved() {
        assertThat(List.of("posts", "emotion.fear", "suicide.related", "toxicity", "suicide"))
                .extracting(Measures::indexOf)
                .containsExactly(0, 8, 21, 22, Measures.FIRST_COUNT - 1);
    }

    @Test
    void rowOfTheFirstReleaseHasZerosForLaterMeasures() {
        Tally old = Tally.zero(Measures.FIRST_COUNT);
        Arrays.fill(old.counts(), 7);

        var row =
                new SignalRow(new SeriesKey("v", Slice.ALL), new Bucket(Grain.DAY, 0, 1), 1, Stage.OPEN, 1, old, null);

        assertThat(row.amountOf("suicide").count()).isEqualTo(7);
        assertThat(row.totalOf("reporting.help").count()).isZero();
    }

    @Test
    void fingerprintOfTheFirstReleaseLacksLaterSignals() {
        List<String> later = Task.REPORTING.signals();
        var absent = new ArrayList<>(later);
        absent.add("sentiment.neutral");

        assertThat(Fingerprints.of("abc", later)).isEqualTo("abc");
        assertThat(Fingerprints.of("abc", absent)).isEqualTo("abc~1000");
        assertThat(Measures.SIGNALS)
                .filteredOn(signal -> !Fingerprints.measures("abc~1000", signal))
                .containsExactlyInAnyOrderElementsOf(absent);
        assertThat(Measures.SIGNALS)
                .allMatch(signal -> Fingerprints.measures(Fingerprints.of("abc", List.of()), signal));
    }
}
