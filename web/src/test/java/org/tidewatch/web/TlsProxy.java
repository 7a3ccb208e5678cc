package org.tidewatch.web;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** nginx, which takes HTTPS on some ports and passes plain HTTP to others. */
final class TlsProxy {
    private TlsProxy() {}

    static Program start(Path folder, LoopbackCertificate certificate, Map<Integer, Integer> targetOfPort)
            throws IOException {
        String servers = targetOfPort.entrySet().stream()
                .map(route -> "server { listen 127.0.0.1:%s ssl; location / { proxy_pass http://127.0.0.1:%s; } }"
                        .formatted(route.getKey(), route.getValue()))
                .collect(joining("\n"));
        String scratch = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(use -> "%s_temp_path \"%s\";".formatted(use, folder.resolve(use)))
                .collect(joining("\n"));
        Path settings = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off;
                master_process off;
                user root; # Read only when it runs as root, and then the default may not exist.
                pid "%s";
                events {}
                http {
                  access_log off;
                  ssl_certificate "%s";
                  ssl_certificate_key "%s";
                  proxy_set_header Host $http_host;
                  proxy_set_header X-Forwarded-Proto https;
                  proxy_read_timeout 5m;
                  proxy_buffer_size 32k;
                  proxy_buffers 8 32k;
                  %s
                  %s
                }
                """.formatted(
                        folder.resolve("nginx.pid"), certificate.file(), certificate.key(), scratch, servers));
        return new Program("nginx", Map.of(), List.of("nginx", "-e", "stderr", "-c", settings.toString()))
                .whenReady(() -> {
                    for (int port : targetOfPort.keySet()) {
                        new Socket(InetAddress.getLoopbackAddress(), port).close();
                    }
                    return true;
                });
    }
}
