package org.tidewatch.core.settings;

import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the {@code cluster} section, and refuses a mix of services that cannot work. */
record ClusterReader(Secrets secrets) {
    /** The job's keys are spread over this many groups. */
    private static final int MOST_SUBTASKS = 120;

    private static final int SHORTEST_SECRET = 32;
    /** How to connect. Exact counts rest on the other settings of a client, such as acks. */
    private static final Pattern KAFKA_KEY =
            Pattern.compile("(security|sasl|ssl|socket|reconnect)\\..+|client\\.(dns\\.lookup|rack)"
                    + "|(request\\.timeout|connections\\.max\\.idle|metadata\\.max\\.age)\\.ms");

    private static final Pattern FLINK_KEY = Pattern.compile("(rest|security\\.ssl)\\..+");
    private static final Pattern CREDENTIAL = Pattern.compile(".*(password|jaas\\.config|keystore\\.key|secret)");

    ClusterSettings read(Section keys) {
        Value kafkaKey = keys.get("kafka");
        Value flinkKey = keys.get("flink");
        Value postgresKey = keys.get("postgres");
        Value checkpoints = keys.get("checkpoints");
        Value secret = keys.get("secret");
        var kafka = kafkaKey.isAbsent() ? null : Section.read(kafkaKey, this::kafka);
        var flink = flinkKey.isAbsent() ? null : Section.read(flinkKey, this::flink);
        if (flink != null && kafka == null) {
            flinkKey.refuse("a Flink cluster cannot reach the embedded Kafka; add 'kafka' beside it");
        }
        if (flink != null && checkpoints.isAbsent()) {
            flinkKey.refuse("needs 'checkpoints' beside it: a folder that this host and all of Flink's share");
        }
        if (flink != null && kafka != null && flink.parallelism() > kafka.partitions()) {
            flinkKey.refuse("each subtask needs a partition; lower its parallelism, or raise kafka's partitions");
        }
        return new ClusterSettings(
                kafka,
                flink,
                postgresKey.isAbsent() ? null : Section.read(postgresKey, this::postgres),
                checkpoints.path().map(Path::toAbsolutePath).orElse(null),
                secret.isAbsent() ? null : secrets.token(secret, "TIDEWATCH_SECRET", SHORTEST_SECRET));
    }

    private ClusterSettings.Kafka kafka(Section keys) {

        return new ClusterSettings.Kafka(
                Addresses.brokers(keys.get("servers")),
                client(keys.get("client"), KAFKA_KEY, "security.*, sasl.* and ssl.*"),
                keys.get("partitions").integer(1, MOST_SUBTASKS).orElse(8),
                keys.get("replication").integer(1, 15).orElse(null));
    }

    private ClusterSettings.Flink flink(Section keys) {
        return new ClusterSettings.Flink(
                keys.get("address")
                        .required("address: http://jobmanager:8081")
                        .as(Addresses::flink)
                        .orElse(URI.create("")),
                keys.get("parallelism").integer(1, MOST_SUBTASKS).orElse(1),
                client(keys.get("client"), FLINK_KEY, "rest.* and security.ssl.*"));
    }

    private ClusterSettings.Postgres postgres(Section keys) {
        return new ClusterSettings.Postgres(
                keys.get("url")
                        .required("url: postgresql://db.example.org/tidewatch")
                        .as(Addresses::postgres)
                        .orElse(""),
                keys.get("user").text().orElse("tidewatch"),
                secrets.referenced(keys.get("password")));
    }

    private Map<String, Secret> client(Value section, Pattern allowed, String examples) {
        var client = new TreeMap<String, Secret>();
        Section.entriesOf(section).forEach((key, value) -> {
            if (!allowed.matcher(key).matches()) {
                value.refuse("only settings for connecting are passed on, such as " + examples);
            } else {
                client.put(
                        key,
                        CREDENTIAL.matcher(key).matches()
                                ? secrets.referenced(value)
                                : secrets.literalOrReferenced(value));
            }
        });
        return Collections.unmodifiableMap(client);
    }
}
