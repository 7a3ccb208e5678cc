package org.tidewatch.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.AtomicFile;

class StateFolderSecretsTest {
    @TempDir
    Path folder;

    @Test
    void aSecretIsPrivateAsItIsWrittenEvenOverAnOpenDraft() throws IOException {
        open(Files.writeString(folder.resolve("new.secret.draft"), "left by a crash"));

        AtomicFile.writePrivately(folder.resolve("new.secret"), new byte[] {'a'});

        assertThat(modeOf(folder.resolve("new.secret"))).isEqualTo("rw-------");
    }

    @Test
    void openingTheFolderRepairsItsSecretsAndKeepsTheirValues() throws IOException {
        Path file = folder.resolve("pseudonyms.secret");
        String secret;
        try (var state = StateFolder.open(folder)) {
            secret = state.secret(StateFolder.PSEUDONYMS);
            assertThat(modeOf(file)).isEqualTo("rw-------");
        }
        open(file);

        try (var state = StateFolder.open(folder)) {
            assertThat(modeOf(file)).isEqualTo("rw-------");
            assertThat(state.secret(StateFolder.PSEUDONYMS)).isEqualTo(secret);
        }
    }

    private static void open(Path file) throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }

    private static String modeOf(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
