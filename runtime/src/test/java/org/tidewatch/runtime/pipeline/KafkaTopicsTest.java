package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.GroupState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.stream.alerts.AlertStreams;
import org.tidewatch.stream.alerts.Judging;

class KafkaTopicsTest {
    @Test
    void detectionStartsAfreshRightAfterItsTopicsWereDeleted(@TempDir Path state) throws Exception {
        try (var folder = StateFolder.open(state);
                var services = new Services(folder, false);
                var topics = new KafkaTopics(services.kafka());
                var admin = Admin.create(services.kafka().with(Map.of()))) {
            topics.ensure(Demo.DATA_SET, null);
            for (int run = 0; run < 2; run++) {
                topics.delete(Demo.DATA_SET.id()::equals);
                topics.ensure(Demo.DATA_SET, null);
                try (var detection = new AlertStreams(
                        services.kafka(),
                        Demo.DATA_SET,
                        SpikeDetector.defaults("UTC"),
                        Judging.LIVE,
                        folder.scratch().resolve("run" + run))) {
                    Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
                    while (!isAtWork(admin) && Instant.now().isBefore(deadline)) {
                        Thread.sleep(100);
                    }
                    assertThat(isAtWork(admin)).isTrue();
                    assertThat(detection.failure()).isNotDone();
                }
            }
        }
    }

    private static boolean isAtWork(Admin admin) throws Exception {
        return admin.listTopics().names().get().stream().anyMatch(name -> name.endsWith("-changelog"))
                && admin.listGroups().all().get().stream()
                        .anyMatch(group -> group.groupState().equals(Optional.of(GroupState.STABLE)));
    }
}
