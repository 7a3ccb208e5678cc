package org.tidewatch.sink.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;

/** One grain of a data set as lines to digest: what was collected in each bucket, and then the rows that have posts. */
final class SparseLines {
    private final StoredDataSet stored;
    private final Results.Lines out;
    private final Map<String, String> topics = new HashMap<>();
    private final Map<String, String> setDigests = new HashMap<>();

    /** Those of one bucket, which the store gives in no order. */
    private final List<String> held = new ArrayList<>();

    private @Nullable Bucket bucket;

    SparseLines(StoredDataSet stored, Results.Lines out) {
        this.stored = stored;
        this.out = out;
        stored.versions().forEach(version -> topics.put(version.id(), version.topic()));
    }

    void addAll(Store store, Grain grain) {
        store.signals().forEachStored(stored.dataSet().id(), grain, this::add, this::add);
        release();
    }

    private void add(CoveredSeries covered) {
        var line = new StringBuilder("collected " + covered.bucket().grain().id() + " "
                + covered.bucket().start() + " "
                + setDigests.computeIfAbsent(covered.set().id(), unused -> digestOf(covered.set())) + " "
                + CsvTables.decimal(covered.coverage()));
        covered.custom().forEach(part -> line.append(' ').append(part.task().name()));
        hold(covered.bucket(), line + "\n");
    }

    /** Whether a post that was deleted leaves a row of zeros depends on the order of the inputs. A cohort always has one. */
    private void add(SignalRow row) {
        Amount posts = row.amountOf(Measures.POSTS);
        if (posts.count() + posts.reposts() > 0
                || Slice.isCohort(row.series().slice().split())) {
            hold(row.bucket(), Results.lineOf(topicOf(row.series().version()), row));
        }
    }

    /** A set's own id depends on the model. */
    private String digestOf(SeriesSet set) {
        return Digests.shortId(Stream.concat(
                        set.versions().stream().map(this::topicOf).sorted(),
                        set.slices().stream()
                                .map(slice -> slice.source() + " " + slice.language() + " " + slice.division())
                                .sorted())
                .toArray(String[]::new));
    }

    private String topicOf(String version) {
        return Objects.requireNonNull(topics.get(version));
    }

    private void hold(Bucket of, String line) {
        if (!of.equals(bucket)) {
            release();
            bucket = of;
        }
        held.add(line);
    }

    private void release() {
        held.stream().sorted().forEachOrdered(line -> out.add(Objects.requireNonNull(bucket), line));
        held.clear();
    }
}
