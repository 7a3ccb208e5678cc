package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class ComposeSettingsTest {
    private static final Path ROOT = Path.of("..");

    @Test
    void theSettingsParseWithTheContainersEnvironmentAndNameItsNeighbours() throws IOException {
        Object compose = new Load(LoadSettings.builder().build())
                .loadFromString(Files.readString(ROOT.resolve("docker-compose.yml")));
        var environment = new HashMap<String, String>();
        at(compose, "x-tidewatch", "environment")
                .keySet()
                .forEach(name -> environment.put(name.toString(), "0123456789abcdef".repeat(4)));

        Settings settings = SettingsFile.load(ROOT.resolve("deploy/settings/tidewatch.yaml"), List.of(), environment);

        ClusterSettings cluster = settings.cluster();
        assertThat(at(compose, "services", "kafka", "environment").get("KAFKA_ADVERTISED_LISTENERS"))
                .isEqualTo("PLAINTEXT://" + cluster.kafka().servers());
        assertThat(at(compose, "services", cluster.flink().address().getHost()).get("command"))
                .isEqualTo("jobmanager");
        assertThat(cluster.postgres().url())
                .endsWith("//timescaledb/"
                        + at(compose, "services", "timescaledb", "environment").get("POSTGRES_DB"));
        for (String user : List.of("x-tidewatch", "x-flink", "x-taskmanager")) {
            assertThat(at(compose, user).get("volumes").toString()).contains("checkpoints:" + cluster.checkpoints());
        }
        assertThat(at(compose, "x-taskmanager").get("volumes").toString()).contains("/etc/tidewatch:ro", "models:");
        assertThat(at(compose, "x-taskmanager").get("env_file"))
                .isEqualTo(at(compose, "x-tidewatch").get("env_file"));
        assertThat(at(compose, "x-tidewatch").get("ports"))
                .isEqualTo(List.of("127.0.0.1:8480:" + settings.web().port()));
    }

    private static Map<?, ?> at(Object document, String... keys) {
        Map<?, ?> section = (Map<?, ?>) document;
        for (String key : keys) {
            section = (Map<?, ?>) section.get(key);
        }
        return section;
    }
}
