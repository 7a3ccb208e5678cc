package org.tidewatch.web.topics;

import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import java.util.List;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.sink.series.TopicTable;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** A data set's topics, and previews of a query. */
public record TopicRoutes(SeriesStore store, TopicTable table, EvidenceScan evidence, Audit audit) implements Feature {
    @Override
    public List<Route> routes() {
        var edits = new TopicEdits(store, table, audit);
        var previews = new Previews(store, evidence, new RecentSample(evidence), audit);
        return List.of(
                Route.get("/api/v1/topics", VIEWER, new TopicListing(store, table))
                        .openForDemo(),
                Route.post("/api/v1/topics", ANALYST, edits::add),
                Route.put("/api/v1/topics", ANALYST, edits::change),
                Route.delete("/api/v1/topics", ANALYST, edits::remove),
                Route.post("/api/v1/topics/batch", ANALYST, edits::addAll),
                Route.get("/api/v1/topics/packs", VIEWER, new PackListing()).openForDemo(),
                Route.post("/api/v1/topics/check", ANALYST, previews::check),
                Route.post("/api/v1/topics/preview", ANALYST, previews::preview),
                Route.post("/api/v1/topics/examples", ANALYST, previews::examples));
    }
}
