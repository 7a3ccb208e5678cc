package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Another maker's program that a test runs. One that is not installed fails the test. */
final class Program implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** Below the range from which the system gives ports to connections, which could take one while a server starts. */
    private static final AtomicInteger PORTS =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(20_000, 30_000));

    private final Process process;
    private final Path log;

    /** Its output goes to {@code NAME.log} among the build's. */
    Program(String name, Map<String, String> environment, List<String> command) throws IOException {
        log = Path.of("target", name + ".log");
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Runs it to its end, and returns what it printed if it failed, or else nothing. */
    static String complaintsOf(String name, String... command) throws IOException, InterruptedException {
        try (var program = new Program(name, Map.of(), List.of(command))) {
            int status = program.process.waitFor();
            return status == 0 ? "" : "Status " + status + ": " + program.output();
        }
    }

    static int freePort() {
        while (true) {
            try (var socket = new ServerSocket(PORTS.incrementAndGet(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException expected) {
                // That one is taken.
            }
        }
    }

    /** Waits until the check neither throws nor says no. */
    Program whenReady(Callable<Boolean> ready) throws IOException {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .ignoreExceptions()
                .until(() -> !process.isAlive() || ready.call());
        if (!process.isAlive()) {
            throw new IOException(log + " says why the program ended:\n" + output());
        }
        return this;
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }
}
