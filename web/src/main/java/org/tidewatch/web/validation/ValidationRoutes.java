package org.tidewatch.web.validation;

import static org.tidewatch.core.access.Role.ADMIN;
import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import java.util.List;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.ValidationStore;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Samples and their labels. Viewers may read the results, which hold no post. */
public record ValidationRoutes(SeriesStore series, ValidationStore store, EvidenceScan evidence, Audit audit)
        implements Feature {
    private static final String SAMPLES = "/api/v1/samples";
    private static final String SAMPLE = SAMPLES + "/{id}";

    @Override
    public List<Route> routes() {
        var samples = new SampleEndpoints(series.dataSets(), store, evidence, audit);
        var coding = new LabelEndpoints(series.dataSets(), store.labels(), samples);
        var disputes = new DisputeEndpoints(series.dataSets(), store.labels(), samples);
        return List.of(
                Route.get(SAMPLES, VIEWER, samples::list).openForDemo(),
                Route.post(SAMPLES, ANALYST, new DrawEndpoint(series, store.validation(), audit)),
                Route.get(SAMPLE, VIEWER, samples::report).openForDemo(),
                Route.delete(SAMPLE, ANALYST, samples::delete),
                Route.get(SAMPLE + "/post", ANALYST, coding::show),
                Route.put(SAMPLE + "/label", ANALYST, coding::label),
                Route.post(SAMPLE + "/merge-coders", ADMIN, coding::merge),
                Route.post(SAMPLE + "/close", ANALYST, samples::close),
                Route.get(SAMPLE + "/dispute", ANALYST, disputes::show),
                Route.put(SAMPLE + "/resolution", ANALYST, disputes::resolve),
                Route.get(SAMPLE + "/labels.csv", ANALYST, new DownloadEndpoint(store.labels(), samples)));
    }
}
