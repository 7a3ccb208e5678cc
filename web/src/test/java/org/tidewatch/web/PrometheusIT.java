package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.sink.Store;

/** The real Prometheus scrapes Tidewatch with the manual's settings, and judges it by the manual's rules. */
class PrometheusIT extends TeamFixture {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final int port = Program.freePort();
    private final Set<String> raised = new HashSet<>();

    @Test
    void eachRuleIsSilentWhileAllIsWellAndFiresOnItsFault(@TempDir Path folder) throws Exception {
        goLive(LIVE);
        // Ahead of the clock, so that this tick stays fresh however slow the test is.
        long fresh = System.currentTimeMillis() + HOUR;
        tick(fresh - 2 * HOUR);
        String rules = Manual.yamlWith("alert:");
        Store store = Store.join(DATABASE);
        try (var server = WebServer.start(store, 0, TOKEN);
                var prometheus = start(folder, rules, server)) {
            prometheus.whenReady(() -> read("rules").has("data"));
            firesOnly("TidewatchStoppedCollecting");
            assertThat(read("query?query=tidewatch_inputs_total").findValuesAsText("outcome"))
                    .contains("counted", "rejected");

            tick(fresh);
            firesOnly("TidewatchIsBehind");

            countUntil(fresh);
            firesOnly();

            tick(fresh, new CollectionAlarm(CollectionAlarm.Kind.SOURCE, "bluesky", "Refused"));
            firesOnly("TidewatchCollectionAlarm");

            store.close();
            firesOnly("TidewatchIsDown");
        }
        assertThat(raised)
                .containsExactlyInAnyOrderElementsOf(
                        new YAMLMapper().readTree(rules).findValuesAsText("alert"));
    }

    /** Only the address, the scheme and the waits differ from the manual's. */
    private Program start(Path folder, String rules, WebServer server) throws IOException {
        Files.writeString(folder.resolve("tidewatch.token"), apiToken(Role.VIEWER));
        Files.writeString(folder.resolve("tidewatch-rules.yml"), rules.replaceAll("for: \\w+", "for: 1s"));
        Path settings = Files.writeString(
                folder.resolve("prometheus.yml"),
                "global: {scrape_interval: 3s, evaluation_interval: 1s}\n"
                        + Manual.yamlWith("scrape_configs:")
                                .replace("scheme: https", "scheme: http")
                                .replace("tidewatch.example.org", "\"127.0.0.1:" + server.port() + "\""));
        return new Program(
                "prometheus",
                Map.of(),
                List.of(
                        "prometheus",
                        "--config.file=" + settings,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:" + port));
    }

    private void firesOnly(String... alerts) {
        Browser.eventually(() -> {
            JsonNode active = read("alerts");
            assertThat(active.findValuesAsText("alertname")).containsExactly(alerts);
            assertThat(active.findValuesAsText("state")).allMatch("firing"::equals);
        });
        raised.addAll(List.of(alerts));
    }

    private static void tick(long clock, CollectionAlarm... open) {
        STORE.collection()
                .save(ID, new CollectionReport(clock, Map.of(), Map.of(), Map.of(), List.of(), List.of(open)));
    }

    private JsonNode read(String path) throws IOException {
        try (var answer = URI.create("http://127.0.0.1:" + port + "/api/v1/" + path)
                .toURL()
                .openStream()) {
            return JSON.readTree(answer);
        }
    }
}
