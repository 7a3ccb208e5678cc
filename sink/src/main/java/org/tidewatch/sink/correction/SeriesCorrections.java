package org.tidewatch.sink.correction;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Accuracy;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.core.validation.Correction.Status;
import org.tidewatch.core.validation.LabelledCounts;
import org.tidewatch.sink.correction.Corrections.Checked;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.StoredRow;

/** Corrects one series' rows, each by the sample of its own version that is nearest in time and has enough labels, or else by the newest labelled table. */
public final class SeriesCorrections {
    /**
     * A share of the bucket's scored posts, with its 95% interval.
     *
     * @param atLeast whether it leaves out the posts that the model misses
     * @param sampled whether the bucket overlaps the days that the sample was drawn from
     * @param labelTable the id of the table that corrects it, where no sample does
     */
    public record Corrected(
            double rate,
            double low,
            double high,
            boolean atLeast,
            @Nullable Long sample,
            boolean sampled,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long labelTable) {}

    /** What a chart should say of a signal. */
    public record Note(
            Status status,
            String reason,
            @Nullable Long sample,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long labelTable) {}

    /** The sample or the table that speaks for a row. */
    private record Chosen(
            Correction correction,
            @Nullable Long sample,
            boolean sampled,
            @Nullable Long table) {
        boolean corrects() {
            return correction.status() != Status.UNCORRECTED;
        }

        String reason() {
            return correction.reason() + (table != null && corrects() ? " " + LabelledCounts.ASSUMPTION : "");
        }
    }

    private final List<Checked> newestFirst;
    private final List<StoredSample> unfinished;
    private final List<Corrections.CheckedTable> tables;

    SeriesCorrections(List<Checked> newestFirst, List<StoredSample> unfinished, List<Corrections.CheckedTable> tables) {
        this.tables = tables;
        this.unfinished = unfinished;
        this.newestFirst = newestFirst;
    }

    public @Nullable Corrected of(StoredRow stored, String signal) {
        Amount total =
                newestFirst.isEmpty() && tables.isEmpty() ? null : stored.row().totalOf(signal);
        return total == null
                ? null
                : of(stored, signal, stored.row().amountOf(signal).count(), total.count());
    }

    /** For other figures than the row's own, as of its version and time. */
    public @Nullable Corrected of(StoredRow stored, String signal, long count, long total) {
        return labelsFor(stored, signal)
                .flatMap(labels -> labels.correction()
                        .rate(count, total)
                        .map(rate -> new Corrected(
                                rate.value(),
                                rate.low(),
                                rate.high(),
                                labels.correction().status() == Status.AT_LEAST,
                                labels.sample(),
                                labels.sampled(),
                                labels.table())))
                .orElse(null);
    }

    /** For each of the model's signals, how the last of the rows is corrected, or why it is not. */
    public Map<String, Note> notes(List<StoredRow> rows, List<String> signals) {
        var notes = new LinkedHashMap<String, Note>();
        for (String signal : signals) {
            if (!signal.equals(Measures.POSTS) && !rows.isEmpty()) {
                notes.put(signal, noteOn(rows.get(rows.size() - 1), signal));
            }
        }
        return notes;
    }

    /** As measured by the labels that speak for the row. Both parts are null where there are none. */
    public Accuracy accuracyOf(StoredRow row, String signal) {
        return labelsFor(row, signal)
                .map(labels -> new Accuracy(
                        labels.correction().precision(), labels.correction().recall()))
                .orElse(new Accuracy(null, null));
    }

    private Note noteOn(StoredRow row, String signal) {
        return labelsFor(row, signal)
                .map(labels -> new Note(labels.correction().status(), labels.reason(), labels.sample(), labels.table()))
                .orElseGet(() -> new Note(Status.UNCORRECTED, whyNoSample(row, signal), null, null));
    }

    /** A sample comes before a table, because Tidewatch drew it and so knows that it is random. */
    private Optional<Chosen> labelsFor(StoredRow row, String signal) {
        Stream<Chosen> sample = best(row, signal).stream()
                .map(checked -> new Chosen(
                        correctionOf(checked, signal),
                        checked.sample().id(),
                        distance(checked.sample().span(), row.row().bucket()) == 0,
                        null));
        Stream<Chosen> brought = tables.stream()
                .filter(checked -> applies(checked.table(), row, signal))
                .map(checked -> new Chosen(
                        Objects.requireNonNull(checked.bySignal().get(signal)),
                        null,
                        false,
                        checked.table().id()));
        return Stream.concat(sample, brought)
                .reduce((first, next) -> !first.corrects() && next.corrects() ? next : first);
    }

    private static boolean applies(LabelTables.Stored table, StoredRow row, String signal) {
        String custom = table.counts().taskVersion();
        return table.counts().signals().contains(signal)
                && table.version().equals(row.version().id())
                && (custom == null
                        || row.row()
                                .customOf(signal)
                                .filter(part -> part.task().version().equals(custom))
                                .isPresent());
    }

    private String whyNoSample(StoredRow row, String signal) {
        if (unfinished.stream().anyMatch(sample -> applies(sample, row, signal))) {
            return "A sample of this series is being labelled. It corrects nothing until it is finished.";
        }
        return newestFirst.stream().anyMatch(other -> other.bySignal().containsKey(signal))
                        || tables.stream().anyMatch(other -> other.bySignal().containsKey(signal))
                ? "The labels are for another version of this series, such as an earlier model or query."
                : "No sample of this series has been labelled.";
    }

    /** Of samples that are equally near, the narrowest speaks best for an event. */
    private Optional<Checked> best(StoredRow row, String signal) {
        return newestFirst.stream()
                .filter(checked -> applies(checked.sample(), row, signal))
                .min(Comparator.comparing((Checked checked) ->
                                correctionOf(checked, signal).status() == Status.UNCORRECTED)
                        .thenComparingLong(checked ->
                                distance(checked.sample().span(), row.row().bucket()))
                        .thenComparingLong(checked -> checked.sample().span().length())
                        .thenComparingLong(checked -> -checked.sample().id()));
    }

    private static boolean applies(StoredSample sample, StoredRow row, String signal) {
        return sample.version().equals(row.version())
                && sample.task().signals().contains(signal)
                && scoredAlike(sample.task(), row);
    }

    private static boolean scoredAlike(LabelSet labelled, StoredRow stored) {
        return !(labelled instanceof CustomTask task)
                || stored.row()
                        .customOf(task.name())
                        .filter(part -> part.task().version().equals(task.version()))
                        .isPresent();
    }

    private static Correction correctionOf(Checked checked, String signal) {
        return Objects.requireNonNull(checked.bySignal().get(signal));
    }

    private static long distance(Span span, Bucket bucket) {
        return Math.max(0, Math.max(span.from() - bucket.end(), bucket.start() - span.to()) + 1);
    }
}
