package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The real Keycloak, with an empty database in memory and a realm that is set up as the manual says. */
final class Keycloak {
    static final String REALM = "/realms/health";

    private Keycloak() {}

    /** The addresses are those that browsers use. */
    static Program start(int port, String address, String dashboard) throws IOException {
        Path home = Path.of(Objects.requireNonNull(System.getProperty("keycloak.home"), "Run this with -Pservices"));
        try (var realm = Keycloak.class.getResourceAsStream("/keycloak/health-realm.json")) {
            Files.writeString(
                    Files.createDirectories(home.resolve("data/import")).resolve("health-realm.json"),
                    new String(realm.readAllBytes(), UTF_8).replace("DASHBOARD", dashboard));
        }
        var ready = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + port + REALM + "/protocol/openid-connect/certs"))
                .build();
        return new Program(
                        "keycloak",
                        Map.of(
                                "JAVA_HOME",
                                System.getProperty("java.home"),
                                "JAVA_OPTS",
                                "-Xmx768m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"),
                        List.of(
                                "sh",
                                home.resolve("bin/kc.sh").toString(),
                                "start-dev",
                                "--import-realm",
                                "--db=dev-mem",
                                "--http-host=127.0.0.1",
                                "--http-port=" + port,
                                "--hostname=" + address,
                                "--proxy-headers=xforwarded"))
                .whenReady(() -> ServerFixture.CLIENT
                                .send(ready, BodyHandlers.discarding())
                                .statusCode()
                        == 200);
    }
}
