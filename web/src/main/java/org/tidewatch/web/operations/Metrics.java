package org.tidewatch.web.operations;

import io.javalin.http.Context;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** {@code GET /metrics}, for Prometheus: this server, its Java process, the collection and the job. */
public final class Metrics implements Feature {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Histogram requests = Histogram.builder()
            .name("tidewatch_http_request_seconds")
            .help("Time to answer a request to the API")
            .labelNames("route", "status")
            .classicOnly()
            .classicUpperBounds(0.005, 0.015, 0.05, 0.15, 0.5, 1.5, 5)
            .withoutExemplars()
            .register(registry);

    public Metrics(SeriesStore store, IntSupplier viewers, LongSupplier textsScored) {
        GaugeWithCallback.builder()
                .name("tidewatch_viewers")
                .help("Open streams of changes")
                .callback(gauge -> gauge.call(viewers.getAsInt()))
                .register(registry);
        CounterWithCallback.builder()
                .name("tidewatch_api_texts_scored_total")
                .help("Texts scored for callers of the API")
                .callback(counter -> counter.call((double) textsScored.getAsLong()))
                .register(registry);
        new CollectionMetrics(store).addTo(registry);
        new JobMetrics(store).addTo(registry);
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/metrics", Role.VIEWER, this::scrape));
    }

    public void observe(Route route, int status, double seconds) {
        requests.labelValues(route.toString(), String.valueOf(status)).observe(seconds);
    }

    private void scrape(Context context) throws IOException {
        var text = new ByteArrayOutputStream();
        var writer = PrometheusTextFormatWriter.create();
        writer.write(text, registry.scrape());
        context.contentType(writer.getContentType()).result(text.toByteArray());
    }
}
