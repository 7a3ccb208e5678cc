package org.tidewatch.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.runtime.state.filesystem.FsCheckpointMetadataOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncedFileSystemTest {
    @Test
    void foldersAreSyncedBeforeAndAfterFlinkCompletesACheckpoint(@TempDir Path state) throws IOException {
        Path metadata = state.resolve("checkpoints/live/job/chk-1/_metadata");
        var synced = new ArrayList<String>();
        var files = new SyncedFileSystem(
                folder -> synced.add((Files.exists(metadata) ? "after: " : "before: ") + folder.getName()));

        var file = new org.apache.flink.core.fs.Path(metadata.toUri());
        try (var out = new FsCheckpointMetadataOutputStream(files, file, file.getParent())) {
            out.write(7);
            out.closeAndFinalizeCheckpoint();
        }

        assertThat(metadata).hasBinaryContent(new byte[] {7});
        assertThat(synced)
                .containsExactly(
                        "before: shared",
                        "before: chk-1",
                        "after: chk-1",
                        "after: job",
                        "after: live",
                        "after: checkpoints");
    }

    @Test
    void flinkFindsIt(@TempDir Path state) throws IOException {
        assertThat(FileSystem.getUnguardedFileSystem(state.toUri())).isInstanceOf(SyncedFileSystem.class);
    }
}
