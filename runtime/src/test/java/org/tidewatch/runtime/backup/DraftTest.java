package org.tidewatch.runtime.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
    @TempDir
    private Path folder;

    @Test
    void theNextBackupDeletesWhatAKilledOneLeftButNotWhatIsBeingWritten() throws IOException {
        Files.writeString(folder.resolve("monday.backup.123.partial"), "killed");
        Files.writeString(folder.resolve("sunday.zip.456.partial"), "killed, by release 0.1.0");
        Files.writeString(folder.resolve("counts.csv.partial"), "another command's");

        Draft.write(folder.resolve("slow.zip"), slow -> {
            Draft.write(folder.resolve("quick.zip"), quick -> quick.write(1));
            slow.write(2);
        });

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("slow.zip", "quick.zip", "counts.csv.partial");
        assertThat(folder.resolve("slow.zip")).hasBinaryContent(new byte[] {2});
    }

    @Test
    void anInterruptLeavesNothing() {
        assertThatIOException()
                .isThrownBy(() -> Draft.write(folder.resolve("all.zip"), out -> {
                    Thread.currentThread().interrupt();
                    out.write(1);
                }));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileThatTookTheNameMeanwhileIsKept() {
        Path target = folder.resolve("all.zip");

        assertThatIOException().isThrownBy(() -> Draft.write(target, out -> Files.writeString(target, "theirs")));

        assertThat(target).hasContent("theirs");
        assertThat(folder.toFile().list()).containsExactly("all.zip");
    }
}
