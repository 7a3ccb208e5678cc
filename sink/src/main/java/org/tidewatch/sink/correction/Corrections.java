package org.tidewatch.sink.correction;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.sink.ValidationStore;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;

/** Finds what corrects a series. A sample's labels are read again only when they have changed. */
public final class Corrections {
    /** A sample, with what its labels say of each of its task's signals. */
    record Checked(StoredSample sample, Map<String, Correction> bySignal) {}

    record CheckedTable(LabelTables.Stored table, Map<String, Correction> bySignal) {}

    private final ValidationStore store;
    private final Map<Long, Checked> known = new ConcurrentHashMap<>();
    private final Map<Long, CheckedTable> knownTables = new ConcurrentHashMap<>();

    public Corrections(ValidationStore store) {
        this.store = store;
    }

    /**
     * A model errs differently on other posts, so only samples of this very topic and slice count. Only finished ones do,
     * because a chart that moved with each label would tell the coder what the model had made of that post.
     */
    public SeriesCorrections of(String dataSetId, String topic, Slice slice) {
        return in(dataSetId).apply(topic, slice);
    }

    /** The same by topic and slice, for one who asks about many series of a data set. */
    public BiFunction<String, Slice, SeriesCorrections> in(String dataSetId) {
        List<StoredSample> allSamples = store.validation().of(dataSetId).stream()
                .filter(sample -> sample.purpose() == null)
                .toList();
        List<CheckedTable> tables = tablesOf(dataSetId);
        return (topic, slice) -> {
            List<StoredSample> samples = allSamples.stream()
                    .filter(sample -> sample.version().topic().equals(topic)
                            && sample.slice().equals(slice))
                    .toList();
            return new SeriesCorrections(
                    samples.stream()
                            .filter(StoredSample::closed)
                            .map(this::checked)
                            .toList(),
                    samples.stream().filter(sample -> !sample.closed()).toList(),
                    tables.stream()
                            .filter(checked -> checked.table().topic().equals(topic)
                                    && checked.table().slice().equals(slice))
                            .toList());
        };
    }

    private List<CheckedTable> tablesOf(String dataSetId) {
        List<Long> ids = store.labelTables().idsOf(dataSetId);
        if (!knownTables.keySet().containsAll(ids)) {
            store.labelTables()
                    .of(dataSetId)
                    .forEach(table -> knownTables.computeIfAbsent(
                            table.id(),
                            unused -> new CheckedTable(table, table.counts().corrections())));
        }
        return ids.stream().map(knownTables::get).filter(Objects::nonNull).toList();
    }

    private Checked checked(StoredSample sample) {
        Checked checked = known.get(sample.id());
        if (checked == null || checked.sample().revision() != sample.revision()) {
            var coded = SamplePost.coded(store.labels().postsOf(sample));
            checked = new Checked(sample, Correction.ofEach(sample.task(), sample.frame(), coded));
            known.put(sample.id(), checked);
        }
        return checked;
    }
}
