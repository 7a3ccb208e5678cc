package org.tidewatch.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.InspectionResult;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.core.work.Work;
import org.tidewatch.runtime.embedded.Installation;

class WorkerTest {
    @Test
    void theNextHolderDoesWhatWaitsButNotWhatWasCancelledOrKeepsCrashing(@TempDir Path folder) throws Exception {
        var installation = new Installation(folder, ClusterSettings.EMBEDDED, taken -> {});
        try (var access = installation.openStore()) {
            var queue = new StoredQueue(installation, access.store());
            Path posts = Files.writeString(queue.newInputFolder().resolve("a"), "date,text\n2024-03-01,rain\n");
            long waiting = queue.submit(inspectionOf(posts), "ada");
            long cancelled = queue.submit(inspectionOf(posts), "ada");
            long crashedOnce = queue.submit(inspectionOf(posts), "ada");
            long crashing = queue.submit(inspectionOf(posts), "ada");
            queue.cancel(cancelled);
            List.of(crashedOnce, crashing, crashing, crashing).forEach(queue.table()::begin);

            try (var client = new WorkClient(installation, Host.SERVER)) {
                client.serve();
                for (int look = 0; look < 600 && !queue.table().pending().isEmpty(); look++) {
                    Thread.sleep(100);
                }
            }

            assertThat(queue.list())
                    .map(Work::state)
                    .containsExactly(Work.State.FAILED, Work.State.DONE, Work.State.CANCELLED, Work.State.DONE);
            InspectionResult result =
                    queue.result(waiting, InspectionResult.class).orElseThrow();
            assertThat(result.formats().get(0).sources()).containsExactly("upload.csv");
            assertThat(result.days().first()).isEqualTo("2024-03-01");
            assertThat(folder.resolve("kafka")).doesNotExist();
        }
    }

    private static InspectionRequest inspectionOf(Path file) {
        return new InspectionRequest(
                List.of(new PostFile("upload.csv", file.toString(), "upload.csv")),
                ReplayChoices.of(Map.of(), ZoneOffset.UTC, ReplayChoices.Reading.USUAL),
                null,
                Duration.ofSeconds(10));
    }
}
