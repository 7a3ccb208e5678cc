package org.tidewatch.web.reporting;

import static org.tidewatch.core.access.Role.VIEWER;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.sink.evidence.ReportingEvidence;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** The reporting signals beside case reports, coping and prevention, as JSON or as a table. */
public record ReportingRoutes(SeriesStore store, ReportingEvidence evidence, EvidenceScan scan, Corrections corrections)
        implements Feature {
    private static final int USUAL_DAYS = 28;
    private static final int MOST_DAYS = 3_660;

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/api/v1/reporting", VIEWER, this::answer).openForDemo());
    }

    private void answer(Context context) throws IOException {
        var parameters =
                new Parameters(context, "dataset", "topic", "source", "language", "grain", "from", "to", "format");
        var series = NamedSeries.of(parameters, store);
        boolean weeks = parameters
                .choice("grain", List.of("day", "week"))
                .filter("week"::equals)
                .isPresent();
        boolean csv = parameters
                .choice("format", List.of("json", "csv"))
                .filter("csv"::equals)
                .isPresent();
        DateRange days = DateRange.of(series.stored())
                .map(stored -> daysIn(parameters, stored))
                .orElse(null);
        ReportingView view = new ReportingReader(store, evidence, scan, corrections)
                .read(series, weeks ? Grain.WEEK : Grain.DAY, days);
        if (csv) {
            ReportingCsv.write(view, context);
        } else {
            context.json(view);
        }
    }

    private static DateRange daysIn(Parameters parameters, DateRange stored) {
        var to = parameters
                .to()
                .orElse(parameters.from().filter(stored.to()::isBefore).orElse(stored.to()));
        var usual = to.isBefore(stored.from())
                ? to
                : new DateRange(stored.from(), to).nearest(to.minusDays(USUAL_DAYS - 1));
        var days = new DateRange(parameters.from().orElse(usual), to);
        if (days.days() > MOST_DAYS) {
            throw new BadRequestResponse("'from' and 'to' may be at most ten years apart.");
        }
        return days;
    }
}
