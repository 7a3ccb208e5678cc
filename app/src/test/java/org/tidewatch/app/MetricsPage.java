package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;

/** What Prometheus reads. */
final class MetricsPage {
    private MetricsPage() {}

    /** Waits until it shows that a post has passed through the live job. */
    static void awaitOperators(URI address, String token) {
        var client = HttpClient.newHttpClient();
        var request = HttpRequest.newBuilder(address)
                .header("Authorization", "Bearer " + token)
                .build();
        await().atMost(Launched.PATIENCE).pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            String page = client.send(request, BodyHandlers.ofString()).body();
            for (String operator : List.of("owners", "ledger", "credits", "authors", "sums", "progress")) {
                for (String metric : List.of("records_in_total", "batches_total", "clock_timestamp_seconds")) {
                    assertThat(page).containsPattern(aboveZero(metric, operator));
                }
            }
            assertThat(page)
                    .containsPattern(aboveZero("records_out_total", "source_posts"))
                    .containsPattern(aboveZero("records_in_total", "evidence"))
                    .containsPattern(aboveZero("batch_seconds_total", "ledger"))
                    .contains("tidewatch_operator_pending_scores{dataset=\"live\",operator=\"ledger\"} 0");
        });
    }

    private static String aboveZero(String metric, String operator) {
        return "tidewatch_operator_%s\\{dataset=\"live\",operator=\"%s\"} [0.]*[1-9]".formatted(metric, operator);
    }
}
