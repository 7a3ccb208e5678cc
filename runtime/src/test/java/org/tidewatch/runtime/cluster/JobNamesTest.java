package org.tidewatch.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobNamesTest {
    @Test
    void anInstallationOwnsOnlyItsOwnJobs(@TempDir Path folder) throws IOException {
        var first = new JobNames("aaa", folder.resolve("first"));
        var second = new JobNames("bbb", folder.resolve("second"));
        Files.createDirectories(folder.resolve("first/live/old"));

        assertThat(first.isOwn("live", first.of("live", "digest"), "job")).isTrue();
        assertThat(first.isOwn("live", first.of("live-2", "digest"), "job")).isFalse();
        assertThat(second.isOwn("live", first.of("live", "digest"), "job")).isFalse();
        assertThat(first.isOwn("live", "tidewatch live digest", "old")).isTrue();
        assertThat(second.isOwn("live", "tidewatch live digest", "old")).isFalse();
    }
}
