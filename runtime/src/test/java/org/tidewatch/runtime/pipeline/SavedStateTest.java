package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedStateTest {
    @Test
    void stateIsMarkedWithItsFormatAndANewerOneIsRefused(@TempDir Path folder) throws IOException {
        Path format = folder.resolve(SavedState.FORMAT_FILE);
        SavedState.prepare(new Checkpoints(folder));
        assertThat(format).hasContent("2");

        Files.writeString(format, "3\n");
        assertThatThrownBy(() -> SavedState.prepare(new Checkpoints(folder)))
                .hasMessageContainingAll(folder.toString(), "format 3, from a newer Tidewatch");
        assertThat(format).hasContent("3");
    }
}
