package org.tidewatch.sink.series;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;

/** A row of signals, with the version that says what it counts. */
public record StoredRow(SeriesVersion version, SignalRow row) {
    /** False for a signal that was not scored here, as in a run that only counted posts: it is absent, not zero. */
    public boolean measures(String signal) {
        return Measures.isBuiltIn(signal)
                ? Fingerprints.measures(version.model(), signal)
                : row.customOf(signal).isPresent();
    }

    /** With the coverage and the version that hold for a signal or a task. Empty where a custom one was not counted. */
    public Optional<StoredRow> seenBy(String measure) {
        return Measures.isBuiltIn(measure)
                ? Optional.of(this)
                : row.customOf(measure).map(part -> new StoredRow(version, row.seenBy(part)));
    }

    /** Shows each signal that it measures with its row: the built-in ones, and then every version of a custom one. */
    public void forEachSignal(BiConsumer<String, SignalRow> action) {
        Measures.SIGNALS.stream().filter(this::measures).forEach(signal -> action.accept(signal, row));
        for (CustomTally part : row.custom()) {
            SignalRow seen = row.seenBy(part);
            part.task().signals().forEach(signal -> action.accept(signal, seen));
        }
    }
}
