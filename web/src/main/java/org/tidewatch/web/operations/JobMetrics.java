package org.tidewatch.web.operations;

import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.function.BiConsumer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.sink.SeriesStore;

/** The live job's operators, wherever Flink runs. The counters begin again when the job restarts. */
record JobMetrics(SeriesStore store) {
    private static final String PREFIX = "tidewatch_operator_";
    private static final double MILLIS = 1000;

    void addTo(PrometheusRegistry registry) {
        counter("records_in", "Records that an operator has taken", OperatorMetric.RECORDS_IN, 1, registry);
        counter("records_out", "Records that an operator has passed on", OperatorMetric.RECORDS_OUT, 1, registry);
        counter("batches", "Batches that an operator has worked off", OperatorMetric.BATCHES, 1, registry);
        counter("batch_seconds", "Time that an operator's batches took", OperatorMetric.BATCH_MILLIS, MILLIS, registry);
        gauge(
                "clock_timestamp_seconds",
                "The tick that an operator has passed on",
                OperatorMetric.CLOCK,
                MILLIS,
                registry);
        gauge(
                "pending_scores",
                "Scores that slow signals have yet to give",
                OperatorMetric.PENDING_SCORES,
                1,
                registry);
    }

    private void counter(String name, String help, OperatorMetric metric, double unit, PrometheusRegistry registry) {
        CounterWithCallback.builder()
                .name(PREFIX + name + "_total")
                .help(help)
                .labelNames("dataset", "operator")
                .callback(counter -> read(metric, unit, counter::call))
                .register(registry);
    }

    private void gauge(String name, String help, OperatorMetric metric, double unit, PrometheusRegistry registry) {
        GaugeWithCallback.builder()
                .name(PREFIX + name)
                .help(help)
                .labelNames("dataset", "operator")
                .callback(gauge -> read(metric, unit, gauge::call))
                .register(registry);
    }

    private void read(OperatorMetric metric, double unit, BiConsumer<Double, String[]> valueAndLabels) {
        for (String id : store.dataSets().idsOf(DataSet.Kind.LIVE)) {
            for (OperatorMetric.Reading reading : store.operatorMetrics().recent(id, metric)) {
                // An operator that has had no tick yet has a negative clock.
                if (reading.value() >= 0) {
                    valueAndLabels.accept(reading.value() / unit, new String[] {id, reading.operator()});
                }
            }
        }
    }
}
