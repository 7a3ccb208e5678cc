package org.tidewatch.app.external;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JobManager and two TaskManagers that have only the jar of Tidewatch's that syncs checkpoints, so the job must bring all that it needs.
 * They run from the distribution in {@code FLINK_HOME}, or else from the jars that a distribution is made of.
 */
final class LocalFlink {
    private static final Pattern IN_DISTRIBUTION = Pattern.compile(
            "(flink-(?!connector-kafka)|frocksdb|kryo|minlog|reflectasm|objenesis|javassist|slf4j|snappy|lz4|snakeyaml-engine"
                    + "|async-profiler|jsr305|commons-(cli|codec|collections|compress|io|lang3|math3|text)).*");

    private static final Pattern SYNCING = Pattern.compile("tidewatch-runtime-.*");

    final int port = Daemon.freePort();
    final List<Daemon> taskManagers = new ArrayList<>();
    final Daemon jobManager;

    /** With {@code pinned}, each TaskManager has one core of its own. */
    LocalFlink(Path folder, Path libraries, boolean pinned) throws IOException {
        Path home = Files.createDirectory(folder.resolve("flink"));
        var settings = new StringBuilder();
        onLoopback(Daemon.freePort(), port).forEach((key, value) -> settings.append(key + ": " + value + "\n"));
        Files.writeString(home.resolve("config.yaml"), settings + """
                # Flink's start scripts work these out.
                taskmanager.cpu.cores: 1
                taskmanager.memory.framework.heap.size: 128m
                taskmanager.memory.framework.off-heap.size: 128m
                taskmanager.memory.task.heap.size: 384m
                taskmanager.memory.task.off-heap.size: 0m
                taskmanager.memory.managed.size: 128m
                taskmanager.memory.network.min: 64m
                taskmanager.memory.network.max: 64m
                taskmanager.memory.jvm-metaspace.size: 256m
                taskmanager.memory.jvm-overhead.min: 192m
                taskmanager.memory.jvm-overhead.max: 192m
                """);
        Files.writeString(home.resolve("log4j.properties"), """
                rootLogger.level=INFO
                rootLogger.appenderRef.out.ref=out
                appender.out.type=Console
                appender.out.name=out
                """);
        String classPath = classPath(libraries);
        jobManager = new Daemon(
                home.resolve("jobmanager.log"),
                command(home, classPath, "entrypoint.StandaloneSessionClusterEntrypoint"));
        for (int core = 0; core < 2; core++) {
            var command = new ArrayList<>(pinned ? List.of("taskset", "-c", "" + core) : List.<String>of());
            command.addAll(command(home, classPath, "taskexecutor.TaskManagerRunner"));
            taskManagers.add(new Daemon(home.resolve("taskmanager-" + core + ".log"), command));
        }
    }

    static Map<String, String> onLoopback(int rpcPort, int restPort) {
        var settings = new TreeMap<>(
                Map.of("jobmanager.rpc.port", "" + rpcPort, "rest.port", "" + restPort, "heartbeat.interval", "1s"));
        Stream.of(
                        "jobmanager.rpc.address",
                        "jobmanager.bind-host",
                        "rest.address",
                        "rest.bind-address",
                        "taskmanager.host",
                        "taskmanager.bind-host")
                .forEach(key -> settings.put(key, "127.0.0.1"));
        return settings;
    }

    void await() throws IOException, InterruptedException {
        for (Daemon daemon : daemons()) {
            daemon.await(() -> Cluster.get(port, "/overview").contains("\"slots-total\":2"));
        }
    }

    List<Daemon> daemons() {
        return Stream.concat(Stream.of(jobManager), taskManagers.stream()).toList();
    }

    private static List<String> command(Path home, String classPath, String main) {
        return Daemon.java(
                home,
                classPath,
                "-XX:MaxMetaspaceSize=256m",
                "-Dlog4j.configurationFile=" + home.resolve("log4j.properties"),
                "org.apache.flink.runtime." + main,
                "--configDir",
                home.toString());
    }

    private static String classPath(Path libraries) throws IOException {
        String distribution = System.getenv("FLINK_HOME");
        if (distribution != null) {
            return Path.of(distribution, "lib", "*") + File.pathSeparator + jarsIn(libraries, SYNCING);
        }
        return jarsIn(libraries, IN_DISTRIBUTION) + File.pathSeparator + jarsIn(libraries, SYNCING);
    }

    private static String jarsIn(Path libraries, Pattern names) throws IOException {
        try (var jars = Files.list(libraries)) {
            return jars.filter(
                            jar -> names.matcher(jar.getFileName().toString()).matches())
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator));
        }
    }
}
