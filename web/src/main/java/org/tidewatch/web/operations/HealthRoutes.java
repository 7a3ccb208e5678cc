package org.tidewatch.web.operations;

import io.javalin.http.Context;
import io.javalin.http.ServiceUnavailableResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.tidewatch.core.DataSet;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Whether to restart this process, and whether to send it requests. A failing source is a reason for neither. */
public final class HealthRoutes implements Feature {
    public static final String ALIVE = "/healthz";
    public static final String READY = "/readyz";

    private static final int PATIENCE_SECONDS = 5;

    private final DataSets dataSets;
    private CompletableFuture<?> probe = CompletableFuture.completedFuture(true);

    public HealthRoutes(DataSets dataSets) {
        this.dataSets = dataSets;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.openToAnyone(ALIVE, context -> context.json(Map.of("status", "alive"))),
                Route.openToAnyone(READY, this::checkReadiness));
    }

    private void checkReadiness(Context context) throws InterruptedException {
        try {
            probe().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // Anyone may ask, so the cause, which can name a host, is left out.
            throw new ServiceUnavailableResponse("The database is not answering.");
        }
        context.json(Map.of("status", "ready"));
    }

    /** Callers share one, since the pool waits much longer for a connection than a load balancer does for us. */
    private synchronized CompletableFuture<?> probe() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(
                    () -> dataSets.idsOf(DataSet.Kind.LIVE), task -> new Thread(task, "readiness").start());
        }
        return probe;
    }
}
