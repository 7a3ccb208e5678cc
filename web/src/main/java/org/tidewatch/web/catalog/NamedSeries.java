package org.tidewatch.web.catalog;

import io.javalin.http.BadRequestResponse;
import java.util.List;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.http.Parameters;

/** The series that a request names by {@code dataset}, {@code topic}, {@code source}, {@code language} and {@code split}. */
public record NamedSeries(StoredDataSet stored, Catalog catalog, String topic, Slice slice) {
    public static NamedSeries of(Parameters parameters, SeriesStore store) {
        StoredDataSet stored = parameters.dataSet(store.dataSets());
        var catalog = new Catalog(store, stored);
        String source = parameters
                .choice("source", catalog.sources())
                .orElse(catalog.sources().get(0));
        var slice = new Slice(
                source,
                parameters.choice("language", catalog.languagesOf(source)).orElse(Slice.ANY),
                parameters.choice("split", catalog.splits()).orElse(Slice.ANY));
        catalog.requireCounted(slice, Grain.DAY);
        List<String> topics = catalog.topicsOf(source);
        String topic = parameters
                .choice("topic", topics)
                .or(() -> topics.stream().findFirst())
                .orElseThrow(() -> new BadRequestResponse("'" + source
                        + "' delivers only what matches a topic, and there is none. Add one on the Topics page."));
        return new NamedSeries(stored, catalog, topic, slice);
    }

    public String dataSetId() {
        return stored.dataSet().id();
    }

    /** Whether its posts are, or once were, also counted in the sum of sources. */
    public boolean isPartOfSum() {
        return catalog.wasEverSummed(slice.source());
    }

    /** One row for each bucket that has any, by time. */
    public List<StoredRow> line(SeriesStore store, Grain grain, Span span) {
        return VersionChoice.oneLine(
                store.signals().of(dataSetId(), topic, slice, grain, span), stored.versionsOf(topic));
    }
}
