package org.tidewatch.runtime.cluster;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.rest.handler.legacy.messages.ClusterOverviewWithVersion;
import org.apache.flink.runtime.rest.messages.ConversionException;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobExceptionsHeaders;
import org.apache.flink.runtime.rest.messages.JobIDPathParameter;
import org.apache.flink.runtime.rest.messages.checkpoints.CheckpointingStatisticsHeaders;
import org.apache.flink.runtime.rest.messages.job.metrics.AggregatedMetric;
import org.apache.flink.runtime.rest.messages.job.metrics.AggregatedSubtaskMetricsHeaders;
import org.apache.flink.runtime.rest.messages.job.metrics.MetricsFilterParameter;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;

/** A cluster's REST API. Every failure names the cluster and the cause. */
public final class FlinkApi implements AutoCloseable {
    private static final Pattern CAUSE = Pattern.compile("(?m)^(?:Caused by: )?(\\S.*)$");
    private static final String OURS = TidewatchException.class.getName() + ": ";

    private final URI address;
    private final RestClusterClient<String> client;

    /** Does not connect yet. */
    public FlinkApi(ClusterSettings.Flink settings) {
        address = settings.address();
        var configuration = new Configuration()
                .set(RestOptions.ADDRESS, address.getHost())
                .set(RestOptions.PORT, address.getPort())
                .set(SecurityOptions.SSL_REST_ENABLED, address.getScheme().equals("https"))
                .set(RestOptions.RETRY_MAX_ATTEMPTS, 2)
                .set(RestOptions.RETRY_DELAY, Duration.ofSeconds(1));
        settings.client().forEach((key, value) -> configuration.setString(key, value.value()));
        try {
            client = new RestClusterClient<>(configuration, "tidewatch");
        } catch (Exception e) {
            throw failure("Cannot use", e);
        }
    }

    /** Refuses a Flink that the job was not built for. */
    public ClusterOverviewWithVersion overview() {
        var overview = await("Cannot reach", client.getClusterOverview());
        String series = EnvironmentInformation.getVersion().replaceFirst("^(\\d+\\.\\d+).*", "$1");
        if (!overview.getVersion().startsWith(series + ".")) {
            throw new TidewatchException(
                    "%s is version %s, and Tidewatch needs %s.".formatted(this, overview.getVersion(), series));
        }
        return overview;
    }

    List<JobStatusMessage> unfinishedJobs() {
        return await("Cannot reach", client.listJobs()).stream()
                .filter(job -> !job.getJobState().isGloballyTerminalState())
                .toList();
    }

    JobID submit(JobGraph graph) {
        return await("Cannot send the job to", client.submitJob(graph));
    }

    /** Never drains. Returns whether the savepoint was made in time. */
    boolean stopWithSavepoint(JobID job, Path folder, Duration patience) {
        return Resources.await(client.stopWithSavepoint(job, false, "file://" + folder, SavepointFormatType.NATIVE)
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .handle((savepoint, failure) -> {
                    if (failure != null) {
                        LoggerFactory.getLogger(FlinkApi.class).warn("No savepoint was made", failure);
                    }
                    return failure == null;
                }));
    }

    /** Asks for the cancellation and does not wait for it. The job may have ended already. */
    void cancel(JobID job) {
        Resources.await(client.cancel(job).handle((acknowledged, failure) -> true));
    }

    /** Until it has started, a job cannot say. */
    boolean hasCheckpoint(JobID job) {
        var headers = CheckpointingStatisticsHeaders.getInstance();
        var parameters = headers.getUnresolvedMessageParameters();
        parameters.jobPathParameter.resolve(job);
        return Resources.await(client.sendRequest(headers, parameters, EmptyRequestBody.getInstance())
                .thenApply(statistics -> statistics.getCounts().getNumberCompletedCheckpoints() > 0)
                .exceptionally(failure -> false));
    }

    /** Why the job has failed, newest first. Empty too for a job that the cluster does not know. */
    List<String> failuresOf(JobID job) {
        var headers = JobExceptionsHeaders.getInstance();
        var parameters = headers.getUnresolvedMessageParameters();
        parameters.jobPathParameter.resolve(job);
        return Resources.await(client.sendRequest(headers, parameters, EmptyRequestBody.getInstance())
                .thenApply(reply -> reply.getExceptionHistory().getEntries().stream()
                        .map(entry -> causeIn(entry.getStacktrace()))
                        .toList())
                .exceptionally(failure -> List.of()));
    }

    /** Flink fetches them from its TaskManagers when asked, so each answer is that of an earlier call. */
    List<OperatorMetric.Reading> metricsOf(JobID job) {
        var readings = new ArrayList<OperatorMetric.Reading>();
        for (var vertex : await("Cannot reach", client.getJobDetails(job)).getJobVertexInfos()) {
            String id = vertex.getJobVertexID().toString();
            List<String> names = subtaskMetrics(job, id, List.of()).stream()
                    .map(AggregatedMetric::getId)
                    .filter(name -> metricIn(name).isPresent())
                    .toList();
            if (!names.isEmpty()) {
                for (AggregatedMetric all : subtaskMetrics(job, id, names)) {
                    String operator = StringUtils.substringBefore(all.getId(), ".");
                    readings.add(metricIn(all.getId()).orElseThrow().reading(operator, all.getSum(), all.getMin()));
                }
            }
        }
        return readings;
    }

    /** An operator's metric has the name {@code OPERATOR.METRIC}. */
    private static Optional<OperatorMetric> metricIn(String name) {
        return OperatorMetric.named(StringUtils.substringAfter(name, "."));
    }

    /** With no names, it lists those that there are. */
    private Collection<AggregatedMetric> subtaskMetrics(JobID job, String vertex, List<String> names) {
        var headers = AggregatedSubtaskMetricsHeaders.getInstance();
        var parameters = headers.getUnresolvedMessageParameters();
        try {
            for (var part : parameters.getPathParameters()) {
                part.resolveFromString(part instanceof JobIDPathParameter ? job.toString() : vertex);
            }
        } catch (ConversionException e) {
            throw new IllegalStateException(e);
        }
        for (var query : parameters.getQueryParameters()) {
            if (query instanceof MetricsFilterParameter filter && !names.isEmpty()) {
                filter.resolve(names);
            }
        }
        return await("Cannot reach", client.sendRequest(headers, parameters, EmptyRequestBody.getInstance()))
                .getMetrics();
    }

    @Override
    public void close() {
        client.close();
    }

    @Override
    public String toString() {
        return "Flink at " + address;
    }

    /** Tidewatch's own message if there is one, or else the deepest cause. */
    static String causeIn(String stackTrace) {
        List<String> causes =
                CAUSE.matcher(stackTrace).results().map(line -> line.group(1)).toList();
        return causes.stream()
                .filter(cause -> cause.contains(OURS))
                .map(cause -> cause.substring(cause.lastIndexOf(OURS) + OURS.length()))
                .findFirst()
                .orElse(causes.isEmpty() ? "no cause was given" : causes.get(causes.size() - 1));
    }

    private <T> T await(String what, CompletableFuture<T> reply) {
        return Resources.await(reply.exceptionally(e -> {
            throw failure(what, e);
        }));
    }

    private TidewatchException failure(String what, Throwable error) {
        return new TidewatchException(
                what + " " + this + ": " + causeIn(ExceptionUtils.getRootCauseMessage(error)), error);
    }
}
