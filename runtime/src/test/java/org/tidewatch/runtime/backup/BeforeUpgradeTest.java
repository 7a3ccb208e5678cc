package org.tidewatch.runtime.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.sink.database.Schema;
import org.tidewatch.sink.embedded.EmbeddedPostgres;

class BeforeUpgradeTest {
    @Test
    void theResultsOfAnEarlierReleaseAreSavedInItsFormatBeforeTheyAreMigrated(@TempDir Path parent) throws IOException {
        Path folder = StateFolder.prepare(parent.resolve("state"));
        try (var postgres = EmbeddedPostgres.start(folder.resolve(StateFolder.POSTGRES))) {
            var source = new PGSimpleDataSource();
            source.setUrl(postgres.database().url());
            source.setUser(postgres.database().user());
            source.setPassword(postgres.database().password());
            new Schema(source).migrateToBackup("11");
        }

        new StoreOnly(folder, ClusterSettings.EMBEDDED).close();
        new StoreOnly(folder, ClusterSettings.EMBEDDED).close();

        List<Path> saved;
        try (var files = Files.list(folder)) {
            saved = files.filter(file -> file.toString().endsWith(".zip")).toList();
        }
        assertThat(saved).hasSize(1);
        try (var zip = FileSystems.newFileSystem(saved.get(0))) {
            assertThat(zip.getPath(Contents.NAME))
                    .content()
                    .contains("\"format\":\"11\"")
                    .doesNotContain("\"origin\"");
            assertThat(zip.getPath(Contents.STORE + "signal")).exists();
            assertThat(zip.getPath(Contents.STORE + "evidence")).doesNotExist();
        }
    }
}
