package org.tidewatch.web.api;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.live.Deliveries;
import org.tidewatch.sink.live.Outbox;
import org.tidewatch.web.http.Audit;

/** Who is told, and whether the messages arrived. */
record DeliveriesEndpoint(Store store) {
    private static final int MOST = 200;

    record Listing(List<Deliveries.Standing> recipients, List<Deliveries.Message> messages) {}

    void list(Context context) {
        var parameters = new Parameters(context, "dataset", "episode", "state");
        String id = parameters.dataSet(store).dataSet().id();
        Outbox.State state =
                EpisodesEndpoint.choice(parameters, "state", Outbox.State.class).orElse(null);
        context.json(new Listing(
                store.deliveries().recipients(id),
                store.deliveries().latest(id, parameters.single("episode").orElse(null), state, MOST)));
    }

    void retry(Context context) {
        String id = new Parameters(context, "dataset").dataSet(store).dataSet().id();
        String recipient = context.pathParam("recipient");
        int queued = Optional.of(recipient)
                .filter(name -> name.matches("[\\w-]+"))
                .flatMap(name -> store.outbox().retry(id, name))
                .orElseThrow(() -> new NotFoundResponse(
                        "There is no recipient '" + recipient + "'. /api/v1/deliveries lists them."));
        Audit.record(store, context, "delivery.retry", queued + " messages to " + recipient);
        context.json(Map.of("queued", queued));
    }
}
