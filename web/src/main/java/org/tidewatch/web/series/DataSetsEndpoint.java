package org.tidewatch.web.series;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.report.ShareRules;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.DateRange;

/** {@code GET /datasets}: what there is to look at. */
final class DataSetsEndpoint implements Handler {
    record Response(boolean authorized, List<Description> datasets, Rules shareRules) {}

    record Rules(int leastBase, double notableUnscored) {}

    record Description(
            String id,
            String name,
            DataSet.Kind kind,
            boolean synthetic,
            DataSetState state,
            String zone,
            @Nullable String firstDay,
            @Nullable String lastDay,
            List<Topic> topics,
            List<Source> sources,
            List<String> summedSources,
            List<String> splits,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<OpenDimension> dimensions,
            List<String> languagesWithoutHours,
            List<CustomSignal> customSignals,
            List<Account> accounts,
            @Nullable Long expectedInputs) {}

    /** @param languages by each source that it divides, the languages in which it does */
    record OpenDimension(
            String name,
            String label,
            String whole,
            List<String> values,
            Map<String, String> names,
            Map<String, Set<String>> languages) {}

    record Topic(String name, boolean ended, List<Version> versions) {}

    record Source(String name, Reach reach, boolean ended, List<String> languages, List<String> topics) {}

    record CustomSignal(
            String name, String description, boolean exclusive, List<String> labels, String version, boolean ended) {}

    record Version(String id, String query, String zone, String model) {}

    record Account(Outcome outcome, String meaning, long inputs) {}

    private final SeriesStore store;

    DataSetsEndpoint(SeriesStore store) {
        this.store = store;
    }

    @Override
    public void handle(Context context) {
        boolean authorized = Caller.find(context).isPresent();
        context.json(new Response(
                authorized,
                store.dataSets().list().stream()
                        .filter(stored -> authorized || stored.dataSet().kind() == DataSet.Kind.DEMO)
                        .map(this::describe)
                        .toList(),
                new Rules(ShareRules.LEAST_BASE, ShareRules.NOTABLE_UNSCORED)));
    }

    private Description describe(StoredDataSet stored) {
        DataSet dataSet = stored.dataSet();
        var catalog = new Catalog(store, stored);
        Optional<DateRange> days = DateRange.of(stored);
        return new Description(
                dataSet.id(),
                dataSet.name(),
                dataSet.kind(),
                stored.synthetic(),
                stored.state(),
                stored.zone(),
                days.map(range -> range.from().toString()).orElse(null),
                days.map(range -> range.to().toString()).orElse(null),
                stored.topics().stream()
                        .map(topic -> topic(stored, catalog, topic))
                        .toList(),
                catalog.sources().stream()
                        .map(source -> source(catalog, source))
                        .toList(),
                catalog.current().wholeSources(),
                catalog.valuesIn(Dimension.SPLIT),
                Dimension.OPEN.stream()
                        .map(dimension -> dimension(catalog, dimension))
                        .filter(open -> open.values().size() > 1)
                        .toList(),
                catalog.foundLanguages(),
                catalog.customTasks().stream()
                        .map(task -> customSignal(catalog, task))
                        .toList(),
                Stream.of(Outcome.values())
                        .map(outcome -> new Account(
                                outcome, outcome.meaning(), stored.accounts().getOrDefault(outcome, 0L)))
                        .toList(),
                stored.expectedInputs());
    }

    private static OpenDimension dimension(Catalog catalog, Dimension dimension) {
        var languages = new TreeMap<String, Set<String>>();
        catalog.patterns().stream()
                .filter(pattern -> pattern.valueIn(dimension).equals(Slice.EACH))
                .forEach(pattern -> languages
                        .computeIfAbsent(pattern.source(), unused -> new TreeSet<>())
                        .add(pattern.language()));
        return new OpenDimension(
                dimension.id(),
                dimension.label(),
                dimension.wholeLabel(),
                catalog.valuesIn(dimension),
                catalog.namesIn(dimension),
                languages);
    }

    private static CustomSignal customSignal(Catalog catalog, CustomTask task) {
        return new CustomSignal(
                task.name(),
                task.description(),
                task.exclusive(),
                task.labels(),
                task.version(),
                !catalog.stillScores(task.name()));
    }

    private static Source source(Catalog catalog, String name) {
        return new Source(
                name,
                catalog.reachOf(name),
                catalog.sourceEnded(name),
                catalog.languagesOf(name),
                catalog.topicsOf(name));
    }

    private static Topic topic(StoredDataSet stored, Catalog catalog, String name) {
        return new Topic(
                name,
                catalog.topicEnded(name),
                stored.versionsOf(name).stream()
                        .map(version -> new Version(version.id(), version.query(), version.zone(), version.model()))
                        .toList());
    }
}
