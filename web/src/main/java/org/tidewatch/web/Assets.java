package org.tidewatch.web;

import io.javalin.config.JavalinConfig;
import java.util.Map;

/** The dashboard's own files and its libraries. They hold no data, so anyone may fetch them. */
final class Assets {
    private Assets() {}

    static void addTo(JavalinConfig config) {
        serve(config, "/", "/org/tidewatch/web/public");
        serve(config, "/uplot", "/META-INF/resources/webjars/uplot/1.6.30");
        serve(config, "/lit-html", "/META-INF/resources/webjars/lit-html/3.3.1");
    }

    private static void serve(JavalinConfig config, String path, String resources) {
        config.staticFiles.add(files -> {
            files.hostedPath = path;
            files.directory = resources;
            files.headers = Map.of("Cache-Control", "no-cache");
        });
    }
}
