package org.tidewatch.web.series;

import static org.tidewatch.core.access.Role.VIEWER;

import java.util.List;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.alerts.Alerts;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Data sets, and what was counted in them. */
public record SeriesRoutes(SeriesStore store, Alerts alerts, Corrections corrections) implements Feature {
    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/datasets", VIEWER, new DataSetsEndpoint(store))
                        .showing(Route.Guests.DEMO_IN_LISTING),
                Route.get("/api/v1/signals", VIEWER, new SignalsEndpoint(store, corrections))
                        .openForDemo(),
                Route.get("/api/v1/alerts", VIEWER, new AlertsEndpoint(store, alerts))
                        .openForDemo());
    }
}
