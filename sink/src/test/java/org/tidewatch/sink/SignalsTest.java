package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.intake.Batch;

class SignalsTest extends StoreFixture {
    private static final String DAY = "2021-01-06";

    @Test
    void theHighestRevisionWinsWithinAndAcrossBatches() {
        SignalRow highest = row(ALL, DAY, 3, Stage.CLOSED, 8);

        write(row(ALL, DAY, 1, Stage.OPEN, 10), highest, row(ALL, DAY, 2, Stage.OPEN, 20));
        write(row(ALL, DAY, 2, Stage.OPEN, 20));

        assertThat(daysOf(ALL)).containsExactly(highest);
    }

    @Test
    void aSealedRowNeverChanges() {
        SignalRow sealed = row(ALL, DAY, 1, Stage.SEALED, 10);

        write(sealed, row(ALL, DAY, 2, Stage.OPEN, 1), row(ALL, DAY, 3, Stage.SEALED, 2));

        assertThat(daysOf(ALL)).containsExactly(sealed);
    }

    @Test
    void slicesAndGrainsAreKeptApart() {
        SignalRow day = row(ALL, DAY, 1, Stage.OPEN, 10);
        var english = new SeriesKey(ALL.id(), new Slice(Slice.ANY, "en", Slice.ANY));
        Bucket firstHour = CALENDAR.bucketOf(Grain.HOUR, day(DAY));

        write(
                day,
                new SignalRow(english, day.bucket(), 2, Stage.OPEN, 1, Tally.zero(), day.population()),
                new SignalRow(day.series(), firstHour, 2, Stage.OPEN, 1, Tally.zero(), day.population()));

        assertThat(daysOf(ALL)).containsExactly(day);
    }

    @Test
    void aChangedQueryAddsRowsBesideTheOldOnes() {
        var changed = new Plan(Map.of("Capitol", "capitol OR congress"), PLAN.zone(), PLAN.model());
        SignalRow before = row(CAPITOL, DAY, 1, Stage.SEALED, 10);
        SignalRow after = row(changed.versions().get(1), DAY, 2, Stage.OPEN, 4);

        store.dataSets().adopt(ID, changed);
        write(after, before);

        assertThat(daysOf(CAPITOL)).containsExactly(before, after);
        assertThat(stored().topics()).containsExactly("all", "Capitol");
    }

    @Test
    void aFailedBatchStoresNeitherRowsNorOffsets() {
        var unknown = verdict(new SeriesKey("unknown", Slice.ALL), 0, alert("posts", DAY, 30));
        var batch = new Batch(List.of(row(ALL, DAY, 1, Stage.OPEN, 10)), unknown, Map.of("signals", 1L));

        assertThatThrownBy(() -> store.write(ID, batch)).hasMessageContaining("series_version");

        assertThat(daysOf(ALL)).isEmpty();
        assertThat(store.bookmarks().nextOffset(ID, "signals")).isZero();
    }
}
