package org.tidewatch.app.cli.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there")
class OutputFileTest {
    @Test
    void aFailedWriteThroughALinkLeavesTheEarlierOutputWhole(@TempDir Path folder) throws IOException {
        Path earlier = Files.writeString(folder.resolve("march.csv"), "whole");
        var latest = new OutputFile("--out", Files.createSymbolicLink(folder.resolve("latest.csv"), earlier));

        assertThatThrownBy(() -> latest.write(writer -> {
                    writer.write("ha");
                    throw new IOException("No space left");
                }))
                .hasMessageContaining("No space left");
        assertThat(earlier).hasContent("whole");

        latest.write(writer -> writer.write("newer"));
        assertThat(earlier).hasContent("newer");
        assertThat(latest.path()).isSymbolicLink();
    }
}
