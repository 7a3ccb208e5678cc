package org.tidewatch.app.external;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.tidewatch.runtime.Resources;

/**
 * The cluster in containers, with TimescaleDB. They share the network of a Linux host, so that Tidewatch and the job
 * reach Kafka at one address, and each service keeps its port when it restarts.
 */
public final class ContainerCluster implements Cluster {
    private final Resources started = new Resources();
    private final int kafkaPort = Daemon.freePort();
    private final int flinkPort = Daemon.freePort();
    private final int postgresPort = Daemon.freePort();
    private final Path folder;
    private final List<GenericContainer<?>> flink = new ArrayList<>();
    private final List<GenericContainer<?>> toCrash = new ArrayList<>();

    public ContainerCluster(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectory(checkpoints());
        try {
            toCrash.add(start(kafkaContainer(), "Kafka Server started", 1));
            toCrash.add(start(postgresContainer(), "ready to accept connections", 2));
            int rpcPort = Daemon.freePort();
            flink.add(start(flinkContainer("jobmanager", rpcPort), "Rest endpoint listening", 1));
            for (int i = 0; i < 2; i++) {
                flink.add(start(flinkContainer("taskmanager", rpcPort), "Successful registration", 1));
            }
            toCrash.add(flink.get(1));
        } catch (IOException | RuntimeException e) {
            started.close();
            throw e;
        }
    }

    @Override
    public int flinkPort() {
        return flinkPort;
    }

    @Override
    public String kafka() {
        return "servers: '127.0.0.1:" + kafkaPort + "'";
    }

    @Override
    public String postgresUrl() {
        return "postgresql://127.0.0.1:" + postgresPort + "/tidewatch";
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public void crashAndRestart() {
        var docker = DockerClientFactory.instance().client();
        toCrash.forEach(
                container -> docker.killContainerCmd(container.getContainerId()).exec());
        toCrash.forEach(container ->
                docker.restartContainerCmd(container.getContainerId()).exec());
    }

    @Override
    public String flinkLogs() {
        return flink.stream().map(GenericContainer::getLogs).collect(Collectors.joining());
    }

    @Override
    public void close() {
        started.close();
    }

    private GenericContainer<?> start(GenericContainer<?> container, String readyLine, int times) {
        started.hold(container)
                .withNetworkMode("host")
                .waitingFor(Wait.forLogMessage(".*" + readyLine + ".*", times))
                .withStartupTimeout(Duration.ofMinutes(4))
                .start();
        return container;
    }

    private GenericContainer<?> kafkaContainer() throws IOException {
        String controller = "127.0.0.1:" + Daemon.freePort();
        return new GenericContainer<>("apache/kafka:4.2.2")
                .withEnv(Map.of(
                        "KAFKA_NODE_ID", "1",
                        "KAFKA_PROCESS_ROLES", "broker,controller",
                        "KAFKA_LISTENERS", "PLAINTEXT://127.0.0.1:" + kafkaPort + ",CONTROLLER://" + controller,
                        "KAFKA_ADVERTISED_LISTENERS", "PLAINTEXT://127.0.0.1:" + kafkaPort,
                        "KAFKA_CONTROLLER_LISTENER_NAMES", "CONTROLLER",
                        "KAFKA_CONTROLLER_QUORUM_VOTERS", "1@" + controller,
                        "KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR", "1"));
    }

    private GenericContainer<?> postgresContainer() {
        return new GenericContainer<>("timescale/timescaledb:2.22.1-pg17")
                .withEnv(Map.of(
                        "POSTGRES_USER",
                        "tidewatch",
                        "POSTGRES_PASSWORD",
                        PASSWORD,
                        "PGPORT",
                        Integer.toString(postgresPort),
                        "TIMESCALEDB_TELEMETRY",
                        "off"))
                .withCommand("postgres", "-h", "127.0.0.1");
    }

    /** It runs as this user, who must be able to delete its checkpoints. */
    private GenericContainer<?> flinkContainer(String role, int rpcPort) throws IOException {
        String user = Files.getAttribute(folder, "unix:uid").toString();
        GenericContainer<?> container = new GenericContainer<>("flink:2.2.1-java17");
        var command = new ArrayList<>(List.of("/opt/flink/bin/" + role + ".sh", "start-foreground"));
        LocalFlink.onLoopback(rpcPort, flinkPort).forEach((key, value) -> command.add("-D" + key + "=" + value));
        return container
                .withFileSystemBind(checkpoints().toString(), checkpoints().toString(), BindMode.READ_WRITE)
                .withEnv("FLINK_LOG_DIR", "/tmp")
                .withCreateContainerCmdModifier(create -> create.withUser(user).withEntrypoint(command));
    }
}
