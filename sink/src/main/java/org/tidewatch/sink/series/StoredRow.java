package org.tidewatch.sink.series;

import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Fingerprints;

/** A row of signals, with the version that says what it counts. */
public record StoredRow(SeriesVersion version, SignalRow row) {
    /** False for a model's signal in a run that only counted posts, or whose model lacks it: it is absent there, not zero. */
    public boolean measures(String signal) {
        return Fingerprints.measures(version.model(), signal);
    }
}
