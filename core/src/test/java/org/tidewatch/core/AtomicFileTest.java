package org.tidewatch.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @Test
    void aFailedWriteKeepsTheOldContentAndLeavesNoDraft(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");

        assertThatIOException()
                .isThrownBy(() -> AtomicFile.write(file, folder.resolve("draft"), draft -> {
                    Files.writeString(draft, "half");
                    throw new IOException("No space left on device");
                }));

        assertThat(file).hasContent("old");
        assertThat(folder.resolve("draft")).doesNotExist();
    }

    @Test
    void aDurableWriteMakesTheFolderAndReplacesTheFile(@TempDir Path folder) {
        Path file = folder.resolve("new/file");

        AtomicFile.writeDurably(file, new byte[] {1, 2});
        AtomicFile.writeDurably(file, new byte[] {3});

        assertThat(file).hasBinaryContent(new byte[] {3});
    }
}
