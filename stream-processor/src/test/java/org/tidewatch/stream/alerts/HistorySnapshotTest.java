package org.tidewatch.stream.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

class HistorySnapshotTest {
    @Test
    void zerosHaveTheirTotalsAfterADayOnWhichTheTopicBegan() {
        var calendar = new Calendar(ZoneOffset.UTC);
        Bucket first = calendar.bucketOf(Grain.DAY, 0);
        Bucket second = calendar.bucketOf(Grain.DAY, first.end());
        var all = new SeriesKey("all", Slice.ALL);
        var total = new Amount(118, 90, 0, 0);
        byte[] row = PackedRows.pack(new SignalRow(all, second, 1, Stage.SEALED, 1, Tally.zero(), total));
        SeriesSet set = SeriesSet.of(List.of("rain"), List.of(Slice.ALL), "all");
        var snapshot = new HistorySnapshot(
                Grain.DAY,
                Map.of(all, new TreeMap<>(Map.of(second.start(), row))),
                List.of(
                        new CoveredSeries(set.withoutPopulation(), first, 1, Stage.SEALED, 0.5, List.of()),
                        new CoveredSeries(set, second, 1, Stage.SEALED, 1, List.of())));

        assertThat(snapshot.rowsOf(new SeriesKey("rain", Slice.ALL)))
                .map(SignalRow::population)
                .containsExactly(null, total);
    }
}
