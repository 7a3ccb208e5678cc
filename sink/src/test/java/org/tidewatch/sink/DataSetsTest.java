package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;

class DataSetsTest extends StoreFixture {
    @Test
    void describesADataSetFromCreationToItsEnd() {
        assertThat(store.dataSets().findByName("An archive"))
                .contains(new StoredDataSet(
                        REPLAY, DataSetState.RUNNING, PLAN.zone(), PLAN.versions(), null, Map.of(), null));

        store.dataSets().expect(ID, 12, Map.of(Outcome.REJECTED, 2L));
        write(new Progress(0, Map.of(Outcome.COUNTED, 4L)));
        write(
                row(ALL, "2021-01-05", 1, Stage.SEALED, 4),
                row(ALL, "2021-01-08", 1, Stage.SEALED, 6),
                new Progress(Progress.END, Map.of(Outcome.COUNTED, 10L)));
        store.dataSets().finish(ID, "{}");

        assertThat(store.dataSets().list())
                .containsExactly(new StoredDataSet(
                        REPLAY,
                        DataSetState.DONE,
                        PLAN.zone(),
                        PLAN.versions(),
                        new Span(day("2021-01-05"), day("2021-01-09")),
                        Map.of(Outcome.COUNTED, 10L, Outcome.REJECTED, 2L),
                        12L));
    }

    @Test
    void remembersThatAReplayIsSynthetic() {
        DataSet drill = new DataSet("drill", "A drill", DataSet.Kind.REPLAY).asSynthetic();

        store.dataSets().create(drill, PLAN);

        assertThat(store.dataSets().list())
                .filteredOn(StoredDataSet::synthetic)
                .extracting(StoredDataSet::dataSet)
                .containsExactly(drill);
    }

    @ParameterizedTest
    @CsvSource({"archive, Another name", "another-id, An archive"})
    void refusesATakenIdOrName(String id, String name) {
        assertThatThrownBy(() -> store.dataSets().create(new DataSet(id, name, DataSet.Kind.DEMO), PLAN))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining(name);
        assertThat(store.dataSets().list()).extracting(StoredDataSet::dataSet).containsExactly(REPLAY);
    }

    @Test
    void deletingRemovesEverythingOfOneDataSetAndNothingOfAnother() {
        store.dataSets().create(new DataSet("other", "Other", DataSet.Kind.REPLAY), PLAN);
        var batch = new Batch(
                List.of(row(ALL, "2021-01-06", 1, Stage.SEALED, 4), new Progress(1, Map.of(Outcome.COUNTED, 4L))),
                verdict(whole(ALL), 0, alert("posts", "2021-01-06", 30)),
                Map.of("signals", 2L));
        store.write(ID, batch);
        store.write("other", batch);

        store.dataSets().delete(ID);
        store.dataSets().create(REPLAY, PLAN);

        assertThat(daysOf(ALL)).isEmpty();
        assertThat(stored().accounts()).isEmpty();
        assertThat(store.alerts().count(ID, Grain.DAY)).isZero();
        assertThat(store.bookmarks().nextOffset(ID, "signals")).isZero();
        assertThat(store.signals().of("other", "all", Grain.DAY, ALWAYS)).hasSize(1);
        assertThat(store.alerts().count("other", Grain.DAY)).isOne();
    }

    @Test
    void aListenerSeesCommittedChangesUntilItUnsubscribes() {
        var seen = new ArrayList<DataSetState>();
        var subscription = store.changes()
                .subscribe(
                        id -> seen.add(store.dataSets().find(id).orElseThrow().state()));

        store.dataSets().finish(ID, "{}");
        subscription.close();
        store.dataSets().expect(ID, 1, Map.of());

        assertThat(seen).containsExactly(DataSetState.DONE);
    }
}
