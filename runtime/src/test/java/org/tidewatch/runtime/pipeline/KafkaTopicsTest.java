package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.settings.ClusterSettings;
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
            assertAnExternalTopicIsMadeDurable(topics, admin);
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

    @Test
    void severalCopiesNeedTwoInSyncAndAStricterTopicIsLeftAlone() {
        assertThat(TopicDurability.lackingIn(new Config(List.of(new ConfigEntry("min.insync.replicas", "1"))), 3))
                .isEqualTo(Map.of("min.insync.replicas", "2"));
        assertThat(TopicDurability.lackingIn(new Config(List.of(new ConfigEntry("min.insync.replicas", "3"))), 3))
                .isEmpty();
    }

    /** It shares the broker of the test that calls it, which takes seconds to start. */
    private static void assertAnExternalTopicIsMadeDurable(KafkaTopics topics, Admin admin) throws Exception {
        var posts = new ConfigResource(ConfigResource.Type.TOPIC, DataSet.LIVE.postsTopic());
        var lax = Map.of("flush.messages", "1000", "unclean.leader.election.enable", "true");
        admin.createTopics(List.of(new NewTopic(posts.name(), 1, (short) 1).configs(lax)))
                .all()
                .get();

        topics.ensure(DataSet.LIVE, new ClusterSettings.Kafka("unused", Map.of(), 1, null));

        var durable = List.of("1", "false");
        Callable<List<String>> present = () -> {
            Config config = admin.describeConfigs(List.of(posts)).all().get().get(posts);
            return List.of(
                    config.get("flush.messages").value(),
                    config.get("unclean.leader.election.enable").value());
        };
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        while (!present.call().equals(durable) && Instant.now().isBefore(deadline)) {
            Thread.sleep(100);
        }
        assertThat(present.call()).isEqualTo(durable);
    }

    private static boolean isAtWork(Admin admin) throws Exception {
        return admin.listTopics().names().get().stream().anyMatch(name -> name.endsWith("-changelog"))
                && admin.listGroups().all().get().stream()
                        .anyMatch(group -> group.groupState().equals(Optional.of(GroupState.STABLE)));
    }
}
