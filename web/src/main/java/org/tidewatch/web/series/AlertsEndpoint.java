package org.tidewatch.web.series;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.alerts.Alerts;
import org.tidewatch.sink.alerts.StoredAlert;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.Parameters;

/** {@code GET /alerts}: alarming days, newest first. Those of places come only when asked for. */
final class AlertsEndpoint implements Handler {
    private static final int LIMIT = 2000;

    record Response(String dataset, boolean synthetic, String zone, boolean truncated, List<Day> alerts) {}

    record Day(
            String date,
            String topic,
            @JsonUnwrapped Slice slice,
            String signal,
            long observed,
            double expected,
            double upper,
            double score,
            boolean provisional,
            Alert.Unit unit,
            String episode,
            String version) {}

    private final SeriesStore store;
    private final Alerts alertTable;

    AlertsEndpoint(SeriesStore store, Alerts alertTable) {
        this.store = store;
        this.alertTable = alertTable;
    }

    @Override
    public void handle(Context context) {
        var parameters = new Parameters(context, "dataset", "topic", "source", "language", "kind", "from", "to");
        StoredDataSet stored = parameters.dataSet(store.dataSets());
        List<String> topics =
                parameters.choice("topic", stored.topics()).map(List::of).orElse(stored.topics());
        var catalog = new Catalog(store, stored);
        String source = parameters.choice("source", catalog.sources()).orElse(null);
        String language = parameters.choice("language", catalog.languages()).orElse(null);
        var range = new DateRange(
                parameters.from().orElse(DateRange.ALWAYS.from()),
                parameters.to().orElse(DateRange.ALWAYS.to()));

        String id = stored.dataSet().id();
        List<StoredAlert> alerts = alertTable.latest(
                id,
                topics,
                source,
                language,
                parameters.kindOfPlace().orElse(null),
                Grain.DAY,
                range.span(stored.calendar(), Grain.DAY),
                LIMIT + 1);
        context.json(new Response(
                id,
                stored.synthetic(),
                stored.zone(),
                alerts.size() > LIMIT,
                alerts.stream().limit(LIMIT).map(AlertsEndpoint::day).toList()));
    }

    private static Day day(StoredAlert stored) {
        Alert alert = stored.alert();
        return new Day(
                stored.date().toString(),
                stored.version().topic(),
                stored.slice(),
                alert.signal(),
                alert.observed(),
                alert.expected(),
                alert.upper(),
                alert.score(),
                alert.provisional(),
                alert.unit(),
                stored.episode(),
                stored.version().id());
    }
}
