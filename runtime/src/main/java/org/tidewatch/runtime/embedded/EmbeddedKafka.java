package org.tidewatch.runtime.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.TidewatchException;

/** One KRaft node, broker and controller together, on free loopback ports and behind a password. */
final class EmbeddedKafka implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int NODE = 1;

    private final KafkaRaftServer server;
    private final String bootstrapServers;
    private final Path folder;
    private final String login;

    EmbeddedKafka(Path folder, String password, CompletableFuture<Void> failure) throws Exception {
        this.folder = folder;
        login = "org.apache.kafka.common.security.plain.PlainLoginModule required"
                + " username=\"tidewatch\" password=\"%1$s\" user_tidewatch=\"%1$s\";".formatted(password);
        // A broker that cannot write, as on a full disk, would end the whole process.
        Exit.Procedure giveUp = (status, message) -> {
            var stopped = new TidewatchException("Kafka cannot go on. Is the disk of " + folder + " full or failing?");
            failure.completeExceptionally(stopped);
            throw stopped;
        };
        Exit.setHaltProcedure(giveUp);
        Exit.setExitProcedure(giveUp);
        if (!Files.exists(folder.resolve("bootstrap.checkpoint")) || !Files.exists(folder.resolve("meta.properties"))) {
            // Anything there is from a format that was cut short.
            FileUtils.deleteDirectory(folder.toFile());
            format(folder);
        }
        int brokerPort;
        int controllerPort;
        try (var broker = freePort();
                var controller = freePort()) {
            brokerPort = broker.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        bootstrapServers = HOST + ":" + brokerPort;
        server = new KafkaRaftServer(
                KafkaConfig.fromProps(settings(folder, HOST + ":" + controllerPort), false), Time.SYSTEM);
        server.startup();
    }

    KafkaAccess access() {
        return new KafkaAccess(Map.of(
                "bootstrap.servers",
                bootstrapServers,
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                login));
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
        // Deleted topics hold text, and Kafka only begins to remove them half a minute after its start.
        Stream.ofNullable(folder.toFile().listFiles(file -> file.getName().endsWith("-delete")))
                .flatMap(Arrays::stream)
                .forEach(FileUtils::deleteQuietly);
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static void format(Path folder) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setClusterId(Uuid.randomUuid().toString())
                .setNodeId(NODE)
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .setDirectories(List.of(folder.toString()))
                .setMetadataLogDirectory(folder.toString())
                .run();
    }

    private Properties settings(Path folder, String controller) throws IOException {
        var settings = new Properties();
        try (var fixed = EmbeddedKafka.class.getResourceAsStream("kafka.properties")) {
            settings.load(fixed);
        }
        settings.put("node.id", Integer.toString(NODE));
        // A list, so that a comma in the path stays part of it.
        settings.put("log.dirs", List.of(folder.toString()));
        settings.put("listeners", "BROKER://" + bootstrapServers + ",CONTROLLER://" + controller);
        settings.put("advertised.listeners", "BROKER://" + bootstrapServers);
        settings.put("controller.quorum.voters", NODE + "@" + controller);
        settings.put("listener.name.broker.plain.sasl.jaas.config", login);
        settings.put("listener.name.controller.plain.sasl.jaas.config", login);
        return settings;
    }
}
