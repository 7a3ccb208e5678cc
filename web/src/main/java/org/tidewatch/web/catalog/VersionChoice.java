package org.tidewatch.web.catalog;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.sink.series.StoredRow;

/** Makes one line of a topic's versions, which overlap where the newer was backfilled. They are never added up. */
public final class VersionChoice {
    private VersionChoice() {}

    /**
     * Returns rows that do not overlap, even where a changed zone has shifted the buckets.
     *
     * @param rows by time
     * @param versions from oldest to newest
     */
    public static List<StoredRow> oneLine(List<StoredRow> rows, List<SeriesVersion> versions) {
        var line = new ArrayList<StoredRow>();
        for (StoredRow row : rows) {
            int last = line.size() - 1;
            if (last < 0
                    || line.get(last).row().bucket().end() <= row.row().bucket().start()) {
                line.add(row);
            } else {
                StoredRow rival = line.get(last);
                boolean newer = versions.indexOf(row.version()) > versions.indexOf(rival.version());
                line.set(last, newer ? better(rival, row) : better(row, rival));
            }
        }
        return line;
    }

    /** The version that covered more of the bucket wins. In an open bucket the newer wins, because only it still grows. */
    private static StoredRow better(StoredRow older, StoredRow newer) {
        boolean olderSawMore = older.row().coverage() > newer.row().coverage() + SignalRow.NEGLIGIBLE_COVERAGE;
        return olderSawMore && newer.row().stage() != Stage.OPEN ? older : newer;
    }
}
