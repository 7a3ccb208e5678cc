package org.tidewatch.web.events;

import io.javalin.http.Context;
import io.javalin.http.NotAcceptableResponse;
import io.javalin.http.TooManyRequestsResponse;
import io.javalin.http.sse.SseClient;
import io.javalin.http.sse.SseHandler;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.database.ChangeFeed;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.access.Access;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/**
 * {@code GET /events}: tells viewers which data set changed, so that they ask for it again. Each is told at a moment of
 * its own, and less often as the audience grows, so that their requests neither come at once nor crowd out counting.
 */
public final class ChangeEvents implements Feature {
    private static final int MOST_VIEWERS = 1000;
    private static final long SHORTEST_PAUSE_MILLIS = 1000;
    private static final long PAUSE_PER_VIEWER_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 20_000;
    private static final int SENDERS = 4;

    private record Viewer(SseClient client, boolean guest, BooleanSupplier admitted, Set<String> changed) {}

    private final Map<SseClient, Viewer> viewers = new ConcurrentHashMap<>();
    private final DataSets dataSets;
    private final Access access;
    private final ChangeFeed.Subscription subscription;
    private final ScheduledExecutorService senders = new ScheduledThreadPoolExecutor(
            SENDERS, Daemons.named("change-events"), new ThreadPoolExecutor.DiscardPolicy());

    public ChangeEvents(ChangeFeed changes, DataSets dataSets, Access access) {
        this.dataSets = dataSets;
        this.access = access;
        subscription = changes.subscribe(
                id -> viewers.values().forEach(viewer -> viewer.changed().add(id)));
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/api/v1/events", Role.VIEWER, this::handle).showing(Route.Guests.DEMO_IN_LISTING));
    }

    public int viewers() {
        return viewers.size();
    }

    @Override
    public void close() {
        subscription.close();
        senders.shutdownNow();
        viewers.keySet().forEach(SseClient::close);
    }

    private void handle(Context context) {
        if (!String.valueOf(context.header("Accept")).contains("text/event-stream")) {
            throw new NotAcceptableResponse("Send the header 'Accept: text/event-stream'.");
        }
        if (viewers() >= MOST_VIEWERS) {
            throw new TooManyRequestsResponse("This server already has " + MOST_VIEWERS + " viewers.");
        }
        boolean guest = Caller.find(context).isEmpty();
        BooleanSupplier admitted = access.stillAdmits(context);
        new SseHandler(client -> welcome(new Viewer(client, guest, admitted, ConcurrentHashMap.newKeySet())))
                .handle(context);
    }

    private void welcome(Viewer viewer) {
        viewer.client().keepAlive();
        viewer.client().onClose(() -> viewers.remove(viewer.client()));
        viewers.put(viewer.client(), viewer);
        viewer.client().sendEvent("ready", Map.of());
        // After a restart every viewer connects at the same moment.
        tellAfter(viewer, ThreadLocalRandom.current().nextLong(pause()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed send closes its viewer and throws nothing.
    private void tellAfter(Viewer viewer, long millis) {
        senders.schedule(() -> tell(viewer), millis, TimeUnit.MILLISECONDS);
    }

    private void tell(Viewer viewer) {
        if (viewer.client().terminated()) {
            return;
        }
        // The changes are taken before access is checked, so a viewer hears of none made after access was revoked.
        List<String> changed = List.copyOf(viewer.changed());
        if (!isAdmitted(viewer)) {
            viewer.client().close();
            return;
        }
        // Only a write shows that a viewer has gone, and keeps a proxy from hanging up.
        viewer.client().sendComment("");
        for (String id : changed) {
            viewer.changed().remove(id);
            if (!viewer.guest() || isGenerated(id)) {
                viewer.client().sendEvent("changed", Map.of("dataset", id));
            }
        }
        tellAfter(viewer, pause());
    }

    private long pause() {
        return Math.min(LONGEST_PAUSE_MILLIS, Math.max(SHORTEST_PAUSE_MILLIS, viewers() * PAUSE_PER_VIEWER_MILLIS));
    }

    /** A viewer who is dropped for a failing database connects again. */
    private static boolean isAdmitted(Viewer viewer) {
        try {
            return viewer.admitted().getAsBoolean();
        } catch (TidewatchException databaseFailed) {
            return false;
        }
    }

    private boolean isGenerated(String dataSetId) {
        try {
            return dataSets.idsOf(DataSet.Kind.DEMO).contains(dataSetId);
        } catch (TidewatchException databaseFailed) {
            return false;
        }
    }
}
