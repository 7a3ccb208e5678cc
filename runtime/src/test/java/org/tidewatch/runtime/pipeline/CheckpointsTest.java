package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.intake.Batch;

class CheckpointsTest {
    @TempDir
    private Path folder;

    @Test
    void anEarlierJobsStateStaysUntilItsSuccessorHasACheckpoint() throws IOException {
        var checkpoints = new Checkpoints(folder);
        save("first/chk-9", 9);
        Path savepoint = save("first/savepoint-abc", 10);
        Files.createDirectories(folder.resolve("second/chk-11"));

        checkpoints.deleteAllBut("first");
        checkpoints.deleteAllBut("second");
        assertThat(checkpoints.latest()).contains(savepoint);
        assertThat(folder.resolve("second")).exists();

        Path next = save("second/chk-11", 11);
        checkpoints.deleteAllBut("first");
        checkpoints.deleteAllBut("second");
        assertThat(checkpoints.latest()).contains(next);
        assertThat(folder.resolve("first")).doesNotExist();
    }

    @Test
    void aStoreRefusesTheCheckpointsOfAnotherAndOnesThatItHasPassed(@TempDir Path server) throws IOException {
        var checkpoints = new Checkpoints(folder);
        save("first/chk-1", 1);
        try (var postgres = EmbeddedPostgres.start(server);
                var store = Store.open(postgres.database())) {
            assertThatThrownBy(() -> checkpoints.bindTo(store, DataSet.LIVE)).hasMessageContaining("another store");

            checkpoints.deleteAll();
            checkpoints.bindTo(store, DataSet.LIVE);
            // Its own job may make checkpoints before any sink has stored a row.
            save("second/chk-1", 1);
            checkpoints.bindTo(store, DataSet.LIVE);

            store.dataSets().create(DataSet.LIVE, new Plan(Map.of(), "UTC", "none"));
            store.write(DataSet.LIVE.id(), new Batch(List.of(new Progress(1000, Map.of(), 8)), List.of(), Map.of()));
            save("second/savepoint-older", 7);
            assertThatThrownBy(() -> checkpoints.bindTo(store, DataSet.LIVE))
                    .hasMessageContainingAll("checkpoint 8", "that of 7");
            save("moved/savepoint-newest", 8);
            checkpoints.bindTo(store, DataSet.LIVE);
        }
    }

    private Path save(String name, long number) throws IOException {
        Path saved = Files.createDirectories(folder.resolve(name));
        Files.write(
                saved.resolve("_metadata"),
                ByteBuffer.allocate(16).putLong(8, number).array());
        return saved;
    }
}
