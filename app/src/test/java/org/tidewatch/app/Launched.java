package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** One run of the launcher, from a working directory of its own. */
final class Launched implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final Path LAUNCHER =
            Path.of("..", "tidewatch").toAbsolutePath().normalize();

    final Process process;
    private final Path out;
    private final Path err;

    Launched(Path directory, String... arguments) throws IOException {
        this(directory, Map.of(), arguments);
    }

    Launched(Path directory, Map<String, String> environment, String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(LAUNCHER.toString()));
        command.addAll(List.of(arguments));
        out = Files.createTempFile(directory, "out", ".log");
        err = Files.createTempFile(directory, "err", ".log");
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment()
                .put("TIDEWATCH_DATA", directory.resolve("state, with spaces").toString());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    Launched exits(int status) throws Exception {
        process.getOutputStream().close();
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("ends; it said: %s", err())
                .isTrue();
        assertThat(process.exitValue()).as("exit status; it said: %s", err()).isEqualTo(status);
        assertThat(err()).doesNotContain("\tat ");
        return this;
    }

    String out() throws IOException {
        return Files.readString(out);
    }

    String err() throws IOException {
        return Files.readString(err);
    }

    URI link() throws IOException {
        await().atMost(PATIENCE).until(() -> out().contains("Dashboard: ") || !process.isAlive());
        var link = Pattern.compile("Dashboard: (\\S+)").matcher(out());
        assertThat(link.find()).as("prints a link; it said: %s", err()).isTrue();
        return URI.create(link.group(1));
    }

    /** Asks the API about the data set of the printed link, with its token if it has one. */
    JsonNode api(String endpoint, String parameters) throws IOException {
        URI link = link();
        URI address = link.resolve("/api/v1/" + endpoint + "?" + link.getRawQuery() + parameters);
        try (var body = address.toURL().openStream()) {
            return new ObjectMapper().readTree(new String(body.readAllBytes(), UTF_8));
        }
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        if (!process.waitFor(40, TimeUnit.SECONDS)) {
            kill();
        }
    }
}
