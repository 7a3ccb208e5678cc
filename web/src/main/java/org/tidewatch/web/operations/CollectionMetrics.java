package org.tidewatch.web.operations;

import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.live.CollectionLog.StoredAlarm;

/** The state of live collection. It is read from the store, so any web server tells it, wherever ingest runs. */
record CollectionMetrics(SeriesStore store) {
    private static final int MOST_ALARMS = 1000;

    void addTo(PrometheusRegistry registry) {
        CounterWithCallback.builder()
                .name("tidewatch_inputs_total")
                .help("Inputs of live collection, by what became of them")
                .labelNames("dataset", "outcome")
                .callback(counter -> live().forEach(id -> inputs(id, counter)))
                .register(registry);
        gauge("last_tick_timestamp_seconds", "When collection last ticked", this::lastTick)
                .labelNames("dataset")
                .register(registry);
        gauge("lag_seconds", "How far counting is behind the last tick", this::lag)
                .labelNames("dataset")
                .register(registry);
        gauge("source_covered_timestamp_seconds", "Until when a source was collected", this::coverage)
                .labelNames("dataset", "source")
                .register(registry);
        gauge("collection_alarms", "Open alarms about the collection", this::alarms)
                .labelNames("dataset", "kind")
                .register(registry);
    }

    private GaugeWithCallback.Builder gauge(
            String name, String help, BiConsumer<String, GaugeWithCallback.Callback> reader) {
        return GaugeWithCallback.builder()
                .name("tidewatch_" + name)
                .help(help)
                .callback(gauge -> live().forEach(id -> reader.accept(id, gauge)));
    }

    private List<String> live() {
        return store.dataSets().idsOf(DataSet.Kind.LIVE);
    }

    private void inputs(String id, CounterWithCallback.Callback counter) {
        store.dataSets().find(id).ifPresent(stored -> {
            for (Outcome outcome : Outcome.values()) {
                counter.call(stored.accounts().getOrDefault(outcome, 0L).doubleValue(), id, label(outcome));
            }
        });
    }

    private void lastTick(String id, GaugeWithCallback.Callback gauge) {
        store.collection().clocksOf(id).ifPresent(clocks -> gauge.call(clocks.collected() / 1000.0, id));
    }

    private void lag(String id, GaugeWithCallback.Callback gauge) {
        store.collection()
                .clocksOf(id)
                .ifPresent(clocks -> gauge.call(Math.max(0, clocks.collected() - clocks.counted()) / 1000.0, id));
    }

    private void coverage(String id, GaugeWithCallback.Callback gauge) {
        store.collection().coveredUntil(id).forEach((source, until) -> gauge.call(until / 1000.0, id, source));
    }

    private void alarms(String id, GaugeWithCallback.Callback gauge) {
        List<StoredAlarm> alarms = store.collection().alarmsOf(id, MOST_ALARMS);
        for (CollectionAlarm.Kind kind : CollectionAlarm.Kind.values()) {
            long open = alarms.stream()
                    .filter(stored -> stored.closed() == null && stored.alarm().kind() == kind)
                    .count();
            gauge.call((double) open, id, label(kind));
        }
    }

    private static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
