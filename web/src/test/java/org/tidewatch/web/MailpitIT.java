package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tidewatch.core.delivery.Address.Email;
import org.tidewatch.core.delivery.Address.Email.Security;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.sink.delivery.Attempt;
import org.tidewatch.sink.delivery.Channel;

/** Sends mail to the real Mailpit, which insists on encryption and a login. */
class MailpitIT {
    private record Mailpit(Program program, int smtp, int http) {}

    private static final Map<Security, Mailpit> SERVERS = new EnumMap<>(Security.class);
    private static final String PASSWORD = "a-password";

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        var certificate = LoopbackCertificate.trustedIn(folder);
        for (var demand : Map.of(Security.STARTTLS, "--smtp-require-starttls", Security.TLS, "--smtp-require-tls")
                .entrySet()) {
            int smtp = Program.freePort();
            int http = Program.freePort();
            var program = new Program(
                    "mailpit-" + demand.getKey(),
                    Map.of("MP_SMTP_AUTH", "watch:" + PASSWORD),
                    List.of(
                            "mailpit",
                            "--disable-version-check",
                            "--smtp-disable-rdns",
                            "--database=" + folder.resolve(smtp + ".db"),
                            "--listen=127.0.0.1:" + http,
                            "--smtp=127.0.0.1:" + smtp,
                            "--smtp-tls-cert=" + certificate.file(),
                            "--smtp-tls-key=" + certificate.key(),
                            demand.getValue()));
            SERVERS.put(demand.getKey(), new Mailpit(program, smtp, http));
            program.whenReady(() -> {
                new Socket(InetAddress.getLoopbackAddress(), smtp).close();
                return read(demand.getKey(), "messages").has("total");
            });
        }
    }

    @AfterAll
    static void stop() {
        SERVERS.values().forEach(server -> server.program().close());
    }

    @ParameterizedTest
    @EnumSource(names = {"STARTTLS", "TLS"})
    void aMessageArrivesWhole(Security security) throws Exception {
        assertThat(send(security, "localhost", PASSWORD)).returns(Attempt.Result.DELIVERED, Attempt::result);

        JsonNode message = read(security, "message/latest");
        assertThat(message.get("Subject").asText()).isEqualTo("Rise in “Überflutung”");
        assertThat(message.get("Username").asText()).isEqualTo("watch");
        assertThat(message.get("To").findValuesAsText("Address")).containsExactly("a@example.org", "b@example.org");
        assertThat(message.get("Text").asText())
                .contains("40 of 1,000 authors", "https://watch.example.org/?page=alerts");
    }

    @ParameterizedTest
    @EnumSource(names = {"STARTTLS", "TLS"})
    void nothingArrivesWithAWrongPasswordOrAtANameThatTheCertificateLacks(Security security) throws Exception {
        JsonNode before = read(security, "messages").get("total");

        assertThat(send(security, "localhost", "wrong").cause())
                .isEqualTo("localhost refused the user or the password");
        assertThat(send(security, "127.0.0.1", PASSWORD).cause()).contains("certificate");

        assertThat(read(security, "messages").get("total")).isEqualTo(before);
    }

    private static Attempt send(Security security, String host, String password) throws InterruptedException {
        var address = new Email(
                host,
                SERVERS.get(security).smtp(),
                security,
                new Email.Login("watch", new Secret(password)),
                "watch@example.org",
                List.of("a@example.org", "b@example.org"));
        var notice = new Notice(
                "msg_1",
                "episode.opened",
                "",
                "Rise in “Überflutung”",
                List.of("40 of 1,000 authors"),
                "?page=alerts",
                Map.of());
        return Channel.to(address, URI.create("https://watch.example.org")).send(notice);
    }

    private static JsonNode read(Security server, String path) throws IOException {
        try (var answer = URI.create("http://127.0.0.1:" + SERVERS.get(server).http() + "/api/v1/" + path)
                .toURL()
                .openStream()) {
            return new ObjectMapper().readTree(answer);
        }
    }
}
