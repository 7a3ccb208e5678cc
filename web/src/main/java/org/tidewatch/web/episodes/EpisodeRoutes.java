package org.tidewatch.web.episodes;

import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import java.util.List;
import org.tidewatch.sink.AlertStore;
import org.tidewatch.sink.evidence.EvidenceSamples;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Episodes with their explanations and example posts, and the team's work on them. */
public record EpisodeRoutes(DataSets dataSets, AlertStore store, EvidenceSamples samples, Audit audit)
        implements Feature {
    private static final String ONE = "/api/v1/episodes/{id}";

    @Override
    public List<Route> routes() {
        var episodes = new EpisodesEndpoint(dataSets, store);
        var triage = new TriageEndpoint(store.triage(), store.checklists(), audit, episodes);
        return List.of(
                Route.get("/api/v1/episodes", VIEWER, episodes::list).openForDemo(),
                Route.get(ONE, VIEWER, episodes::detail).openForDemo(),
                Route.post(ONE + "/acknowledge", ANALYST, triage::acknowledge),
                Route.post(ONE + "/assign", ANALYST, triage::assign),
                Route.post(ONE + "/notes", ANALYST, triage::note),
                Route.post(ONE + "/tick", ANALYST, triage::tick),
                Route.post(ONE + "/close", ANALYST, triage::close),
                Route.post(ONE + "/reopen", ANALYST, triage::reopen),
                Route.post(
                        ONE + "/examples",
                        ANALYST,
                        new ExamplesEndpoint(store.explanations(), samples, audit, episodes)));
    }
}
