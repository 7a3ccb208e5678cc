package org.tidewatch.web.catalog;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.http.Parameters;

/** The series that a request names by {@code dataset}, {@code topic} and a value in each {@link Dimension}. */
public record NamedSeries(StoredDataSet stored, Catalog catalog, String topic, Slice slice) {
    /** A request's parameters: those that name a series, and these. */
    public static Parameters parametersOf(Context context, String... others) {
        return new Parameters(
                context,
                Stream.of(
                                Stream.of("dataset", "topic"),
                                Stream.of(Dimension.values()).map(Dimension::id),
                                Stream.of(others))
                        .flatMap(names -> names)
                        .toArray(String[]::new));
    }

    public static NamedSeries of(Parameters parameters, SeriesStore store) {
        StoredDataSet stored = parameters.dataSet(store.dataSets());
        var catalog = new Catalog(store, stored);
        Slice slice = catalog.sliceOf((dimension, choices) ->
                parameters.choice(dimension.id(), choices).orElse(choices.get(0)));
        String source = slice.source();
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

    /** One row for each bucket that has any that may be shown, by time. */
    public List<StoredRow> line(SeriesStore store, Grain grain, Span span) {
        return VersionChoice.oneLine(
                        store.signals().of(dataSetId(), topic, slice, grain, span), stored.versionsOf(topic))
                .stream()
                .filter(row -> !Disclosure.withholds(row.row()))
                .toList();
    }
}
