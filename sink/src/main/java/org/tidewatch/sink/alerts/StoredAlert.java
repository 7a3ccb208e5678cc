package org.tidewatch.sink.alerts;

import java.time.LocalDate;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;

/**
 * An alert, with the version and the slice that say what it counts.
 *
 * @param signalVersion as in an export of its signal: the id of {@code version}, and after it a custom signal's own
 * @param episode the id of its episode
 * @param assessment that of its episode
 */
public record StoredAlert(
        SeriesVersion version, String signalVersion, Slice slice, Alert alert, String episode, Assessment assessment) {
    public LocalDate date() {
        return version.calendar().dateOf(alert.bucket().start());
    }
}
