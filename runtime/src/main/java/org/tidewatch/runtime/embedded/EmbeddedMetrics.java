package org.tidewatch.runtime.embedded;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingDouble;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;
import org.tidewatch.core.count.OperatorMetric;

/** Reads the metrics of the operators that run in this process. Flink makes the reporter itself, so its list is static. */
public final class EmbeddedMetrics implements MetricReporter {
    /** Found by Flink as a service. */
    public static final class Factory implements MetricReporterFactory {
        @Override
        public MetricReporter createMetricReporter(Properties properties) {
            return new EmbeddedMetrics();
        }
    }

    private record Key(String job, String operator, OperatorMetric metric) {}

    private static final Map<Metric, Key> REGISTERED = new ConcurrentHashMap<>();

    static List<OperatorMetric.Reading> of(JobID job) {
        return REGISTERED.entrySet().stream()
                .filter(entry -> entry.getValue().job().equals(job.toString()))
                .collect(groupingBy(Map.Entry::getValue, summarizingDouble(entry -> valueOf(entry.getKey()))))
                .entrySet()
                .stream()
                .map(all -> all.getKey()
                        .metric()
                        .reading(
                                all.getKey().operator(),
                                all.getValue().getSum(),
                                all.getValue().getMin()))
                .toList();
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        String job = group.getAllVariables().get("<job_id>");
        String operator = group.getAllVariables().get("<operator_name>");
        if (job != null && operator != null) {
            OperatorMetric.named(name).ifPresent(known -> REGISTERED.put(metric, new Key(job, operator, known)));
        }
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
        REGISTERED.remove(metric);
    }

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}

    private static double valueOf(Metric metric) {
        return metric instanceof Counter counter
                ? (double) counter.getCount()
                : ((Number) ((Gauge<?>) metric).getValue()).doubleValue();
    }
}
