package org.tidewatch.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.admin.DoctorCommand;
import org.tidewatch.runtime.embedded.StateFolder;
import picocli.CommandLine;

class DoctorCommandTest {
    private static final String TOKEN = "correct-horse-battery";

    @TempDir
    private Path folder;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String out;

    /** Accepts X's rules below /open, and refuses everything else. */
    @BeforeEach
    void startServer() throws IOException {
        Files.writeString(folder.resolve("token"), TOKEN);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(exchange.getRequestURI().getPath().startsWith("/open") ? 200 : 401, 2);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @Test
    void passesASoundInstallationAndMakesNoFolder() throws IOException {
        int status = doctor(pushOn(freePort()), "--port", "0");

        assertThat(out)
                .containsPattern("ok +settings")
                .containsPattern("ok +state folder .* will be made")
                .containsPattern("ok +dashboard")
                .containsPattern("ok +model .* 20 scores on cpu")
                .containsPattern("ok +source push")
                .containsPattern("warning +recipients .*dashboard only");
        assertThat(status).isZero();
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void triesEverySourceWithTheTopics() throws IOException {
        int status = doctor(twoXSources(), "--port", "0");

        assertThat(out)
                .containsPattern("failed +source shut .*bearer token")
                .containsPattern("ok +source open")
                .doesNotContain(TOKEN);
        assertThat(requests).anyMatch(body -> body.contains("heatwave"));
        assertThat(status).isOne();
    }

    @Test
    void sendsATestMessageOnlyWhenAskedAndShowsNoUrl() throws IOException {
        String base = "http://127.0.0.1:" + server.getAddress().getPort();
        Files.writeString(folder.resolve("open"), base + "/open/" + TOKEN);
        Files.writeString(folder.resolve("shut"), base + "/shut/" + TOKEN);
        String yaml = "delivery: {recipients: {slack: {url: {file: open}, topics: haet}, teams: {url: {file: shut}}}}";

        assertThat(doctor(yaml, "--port", "0")).isZero();
        assertThat(requests).isEmpty();
        assertThat(doctor(yaml, "--port", "0", "--send-test")).isOne();

        assertThat(out)
                .containsPattern("ok +recipient slack")
                .containsPattern("warning +recipient slack +follows haet")
                .containsPattern("failed +recipient teams .*HTTP 401")
                .doesNotContain(TOKEN);
        assertThat(requests).hasSize(2).allMatch(body -> body.contains("Test message"));
    }

    @Test
    void offlineConnectsToNothing() throws IOException {
        int status = doctor(twoXSources(), "--port", "0", "--offline", "--source", "shut");

        assertThat(out).containsPattern("warning +source shut +not tried").doesNotContain("source open");
        assertThat(requests).isEmpty();
        assertThat(status).isZero();
    }

    @Test
    void aTakenPortFailsPushUnlessTidewatchMayHoldIt() throws IOException {
        int taken = server.getAddress().getPort();

        assertThat(doctor(pushOn(taken), "--port", "" + taken, "--offline")).isOne();
        assertThat(out).containsPattern("warning +dashboard +port " + taken).containsPattern("failed +source push");

        try (var running = StateFolder.open(folder.resolve("data"))) {
            assertThat(doctor(pushOn(taken), "--port", "0")).isZero();
            assertThat(out).containsPattern("warning +source push");
            assertThat(running.scratch()).exists();
        }
    }

    @Test
    void goesOnAfterBadSettings() throws IOException {
        assertThat(doctor("zone: Vienna\nalert:\n", "--port", "0")).isOne();

        assertThat(out)
                .containsPattern("failed +settings .*settings.yaml:1: zone")
                .containsPattern("failed +settings .*settings.yaml:2: alert")
                .containsPattern("ok +bundled model")
                .containsPattern("warning +sources");
    }

    @Test
    void failsOnAFolderThatHoldsNoModel() throws IOException {
        assertThat(doctor("models: {emotion: .}", "--port", "0")).isOne();

        assertThat(out).containsPattern("failed +model .*config.json").containsPattern("warning +settings +no source");
    }

    private String twoXSources() {
        return """
                sources:
                  shut: {type: x, api: 'http://127.0.0.1:%1$s/shut', token: {file: token}}
                  open: {type: x, api: 'http://127.0.0.1:%1$s/open', token: {file: token}}
                topics: {heat: heatwave}
                """.formatted(server.getAddress().getPort());
    }

    private static String pushOn(int port) {
        return "sources: {push: {port: " + port + ", token: {file: token}}}";
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private int doctor(String yaml, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("settings.yaml"), yaml);
        var arguments = new ArrayList<>(List.of("--config=" + file, "--data=" + folder.resolve("data")));
        arguments.addAll(List.of(options));
        var printed = new StringWriter();
        int status = new CommandLine(new DoctorCommand())
                .setOut(new PrintWriter(printed))
                .execute(arguments.toArray(String[]::new));
        out = printed.toString();
        return status;
    }
}
