package org.tidewatch.web.catalog;

import io.javalin.http.BadRequestResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredDataSet;

/** The series that a data set has or once had. Each list starts with the default, and what is no longer counted comes last. */
public final class Catalog {
    private final List<Plan> newestFirst;
    private final Map<Dimension, List<String>> values;
    private final Set<Slice> patterns;

    /** The languages that a replay found in its posts. They have days and weeks. */
    private final List<String> foundLanguages = new ArrayList<>();

    public Catalog(SeriesStore store, StoredDataSet stored) {
        newestFirst = new ArrayList<>(store.dataSets().plansOf(stored.dataSet().id()));
        Collections.reverse(newestFirst);
        values = store.signals().valuesOf(stored.dataSet().id());
        patterns = store.signals().patternsOf(stored.dataSet().id());
        if (stored.dataSet().kind() == DataSet.Kind.REPLAY) {
            foundLanguages.addAll(store.languages().withSeries(stored.dataSet().id()));
            // A live data set that was restored as a finished one has the languages of its settings.
            newestFirst.forEach(plan -> foundLanguages.removeAll(plan.languages()));
        }
    }

    /** The choices in an open dimension. */
    public List<String> valuesIn(Dimension dimension) {
        return Stream.concat(Stream.of(Slice.ANY), values.getOrDefault(dimension, List.of()).stream())
                .toList();
    }

    /** What to call the values of a dimension of places. Those of other dimensions are their own names. */
    public Map<String, String> namesIn(Dimension dimension) {
        var names = new LinkedHashMap<String, String>();
        if (Dimension.OF_PLACES.contains(dimension)) {
            PlaceSettings places = Objects.requireNonNullElse(current().placeSettings(), PlaceSettings.NONE);
            for (String code : values.getOrDefault(dimension, List.of())) {
                names.put(code, code.equals(Located.ANYWHERE) ? "Any known place" : Where.nameOf(code, places));
            }
        }
        return names;
    }

    /** The patterns of the divided slices that are, or once were, counted. */
    public Set<Slice> patterns() {
        var all = new HashSet<>(patterns);
        current().slices().forEach(slice -> all.addAll(current().patternsOf(slice)));
        if (valuesIn(Dimension.SPLIT).size() > 1 && !wasEverSplitLive()) {
            all.add(Slice.ofSplit(Slice.EACH));
        }
        return all;
    }

    private boolean wasEverSplitLive() {
        return newestFirst.stream().anyMatch(plan -> plan.divides(Dimension.SPLIT));
    }

    /**
     * The slice that a request names.
     *
     * @param choice is given a dimension and its choices, and returns one of them
     */
    public Slice sliceOf(BiFunction<Dimension, List<String>, String> choice) {
        String source = choice.apply(Dimension.SOURCE, sources());
        var slice = new Slice(source, choice.apply(Dimension.LANGUAGE, languagesOf(source)), Slice.ANY);
        for (Dimension dimension : Dimension.OPEN) {
            slice = slice.with(dimension, choice.apply(dimension, valuesIn(dimension)));
        }
        requireCounted(slice, Grain.DAY);
        return slice;
    }

    public List<String> foundLanguages() {
        return foundLanguages;
    }

    public Plan current() {
        return newestFirst.get(0);
    }

    /** The newest version of each custom task, whether or not it is still counted. */
    public List<CustomTask> customTasks() {
        var byName = new LinkedHashMap<String, CustomTask>();
        newestFirst.forEach(plan -> plan.custom().forEach(task -> byName.putIfAbsent(task.name(), task)));
        return List.copyOf(byName.values());
    }

    public List<String> signals() {
        return Plan.signalsOf(newestFirst);
    }

    /** The ids under which a custom task's series of these versions are known. */
    public List<String> versionsOf(String customTask, List<SeriesVersion> versions) {
        return newestFirst.stream()
                .flatMap(plan -> plan.custom().stream())
                .filter(task -> task.name().equals(customTask))
                .flatMap(task -> versions.stream().map(version -> task.versionWithin(version.id())))
                .distinct()
                .toList();
    }

    public boolean stillScores(String task) {
        return Measures.isBuiltIn(task)
                || current().custom().stream().anyMatch(custom -> custom.name().equals(task));
    }

    public List<String> sources() {
        return newestFirst.stream()
                .flatMap(plan -> sourcesOf(plan).sorted(Comparator.comparing(source -> !source.equals(Slice.ANY))))
                .distinct()
                .toList();
    }

    public List<String> languages() {
        return sources().stream()
                .flatMap(source -> languagesOf(source).stream())
                .distinct()
                .toList();
    }

    public List<String> languagesOf(String source) {
        return plansWith(source)
                .flatMap(plan -> Stream.of(List.of(Slice.ANY), plan.languages(), foundLanguages))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Refuses a slice that is not counted, because all its buckets would look like gaps in collection. */
    public void requireCounted(Slice slice, Grain grain) {
        if (slice.divided() && !patterns().contains(slice.pattern())) {
            throw new BadRequestResponse("These are counted apart, and cannot be combined: "
                    + slice.narrowedBy().stream().map(Dimension::id).collect(Collectors.joining(", "))
                    + ". Leave one out.");
        }
        if (slice.placed() && grain == Grain.HOUR) {
            throw new BadRequestResponse("Places are counted by day and by week. Choose one of those.");
        }
        if (slice.crossed() && grain == Grain.HOUR) {
            throw new BadRequestResponse(
                    "One language within a group is counted by day and by week. Choose one of those, or all languages.");
        }
        if (foundLanguages.contains(slice.language()) && grain == Grain.HOUR) {
            throw new BadRequestResponse(
                    "A replay counts each language by day and by week. Choose one of those, or all languages.");
        }
    }

    public List<String> topicsOf(String source) {
        return plansWith(source)
                .flatMap(plan -> reachIn(plan, source) == Reach.TOPICS
                        ? plan.topics().keySet().stream()
                        : plan.versions().stream().map(SeriesVersion::topic))
                .distinct()
                .toList();
    }

    public Reach reachOf(String source) {
        return reachIn(plansWith(source).findFirst().orElseThrow(), source);
    }

    public boolean wasEverSummed(String source) {
        return newestFirst.stream().anyMatch(plan -> plan.wholeSources().contains(source));
    }

    public boolean sourceEnded(String source) {
        return sourcesOf(current()).noneMatch(source::equals);
    }

    public boolean topicEnded(String topic) {
        return current().versions().stream().map(SeriesVersion::topic).noneMatch(topic::equals);
    }

    public boolean stillCounts(String topic, Slice slice) {
        return !topicEnded(topic) && current().counts(slice);
    }

    private Stream<Plan> plansWith(String source) {
        return newestFirst.stream().filter(plan -> sourcesOf(plan).anyMatch(source::equals));
    }

    private static Stream<String> sourcesOf(Plan plan) {
        return plan.slices().stream().map(Slice::source);
    }

    private static Reach reachIn(Plan plan, String source) {
        return plan.sources().getOrDefault(source, plan.summedReach());
    }
}
