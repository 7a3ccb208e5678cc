package org.tidewatch.web.catalog;

import io.javalin.http.BadRequestResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.DataSet;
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
    private final List<String> splits = new ArrayList<>(List.of(Slice.ANY));

    /** The languages that a replay found in its posts. They have days and weeks, and are not divided into splits. */
    private final List<String> foundLanguages = new ArrayList<>();

    public Catalog(SeriesStore store, StoredDataSet stored) {
        newestFirst = new ArrayList<>(store.dataSets().plansOf(stored.dataSet().id()));
        Collections.reverse(newestFirst);
        if (stored.dataSet().kind() == DataSet.Kind.REPLAY) {
            splits.addAll(store.signals().splitsOf(stored.dataSet().id()));
            foundLanguages.addAll(store.languages().withSeries(stored.dataSet().id()));
            // A live data set that was restored as a finished one has the languages of its settings.
            newestFirst.forEach(plan -> foundLanguages.removeAll(plan.languages()));
        }
    }

    public List<String> splits() {
        return splits;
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
        if (foundLanguages.contains(slice.language()) && !slice.split().equals(Slice.ANY)) {
            throw new BadRequestResponse("Languages and groups are counted apart. Choose a language or a group.");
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
        return !topicEnded(topic) && current().slices().contains(slice);
    }

    private Stream<Plan> plansWith(String source) {
        return newestFirst.stream().filter(plan -> sourcesOf(plan).anyMatch(source::equals));
    }

    private static Stream<String> sourcesOf(Plan plan) {
        return plan.slices().stream().map(Slice::source);
    }

    private static Reach reachIn(Plan plan, String source) {
        return plan.sources().getOrDefault(source, Reach.WHOLE);
    }
}
