package org.tidewatch.web.deliveries;

import static org.tidewatch.core.access.Role.ADMIN;
import static org.tidewatch.core.access.Role.ANALYST;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.sink.live.Deliveries;
import org.tidewatch.sink.live.Outbox;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** Who is told, and whether the messages arrived. */
public record DeliveryRoutes(DataSets dataSets, Deliveries deliveries, Outbox outbox, Audit audit) implements Feature {
    private static final int MOST = 200;

    record Listing(List<Deliveries.Standing> recipients, List<Deliveries.Message> messages) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/deliveries", ANALYST, this::list),
                Route.post("/api/v1/deliveries/{recipient}/retry", ADMIN, this::retry));
    }

    private void list(Context context) {
        var parameters = new Parameters(context, "dataset", "episode", "state");
        String id = parameters.dataSet(dataSets).dataSet().id();
        Outbox.State state = parameters.choice("state", Outbox.State.class).orElse(null);
        context.json(new Listing(
                deliveries.recipients(id),
                deliveries.latest(id, parameters.single("episode").orElse(null), state, MOST)));
    }

    private void retry(Context context) {
        String id =
                new Parameters(context, "dataset").dataSet(dataSets).dataSet().id();
        String recipient = context.pathParam("recipient");
        int queued = Optional.of(recipient)
                .filter(name -> name.matches("[\\w-]+"))
                .flatMap(name -> outbox.retry(id, name))
                .orElseThrow(() -> new NotFoundResponse(
                        "There is no recipient '" + recipient + "'. /api/v1/deliveries lists them."));
        audit.record(context, "delivery.retry", queued + " messages to " + recipient);
        context.json(Map.of("queued", queued));
    }
}
