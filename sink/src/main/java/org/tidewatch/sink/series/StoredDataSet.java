package org.tidewatch.sink.series;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;

/**
 * A data set, and what the store knows of it.
 *
 * @param versions ordered by topic with {@code all} first, and from oldest to newest within a topic
 * @param days from the start of the first day that has a row to the end of the last; null while there is none
 * @param expectedInputs how many inputs a replay has in all, once that is known
 */
public record StoredDataSet(
        DataSet dataSet,
        DataSetState state,
        String zone,
        List<SeriesVersion> versions,
        @Nullable Span days,
        Map<Outcome, Long> accounts,
        @Nullable Long expectedInputs) {

    public List<String> topics() {
        return versions.stream().map(SeriesVersion::topic).distinct().toList();
    }

    /** From oldest to newest. */
    public List<SeriesVersion> versionsOf(String topic) {
        return versions.stream()
                .filter(version -> version.topic().equals(topic))
                .toList();
    }

    /** Whether any of its versions scores only the topics and a sample. */
    public boolean hasScoringSample() {
        return versions.stream().anyMatch(version -> version.sample() != null);
    }

    public Calendar calendar() {
        return new Calendar(ZoneId.of(zone));
    }

    /** Whether its posts were generated, which must be said wherever it is shown. */
    public boolean synthetic() {
        return dataSet.synthetic();
    }
}
