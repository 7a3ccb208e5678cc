package org.tidewatch.core.count;

import java.util.List;
import java.util.Map;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.time.Bucket;

/**
 * One author in one bucket, as release 0.1.0 saved it. Checkpoints name this class, so it must not move.
 *
 * @param references for each of {@code series}, the author's posts with each measure
 * @param custom the same for each custom task, by version, with one series' measures after another's
 */
public record AuthorWindow(List<SeriesKey> series, List<int[]> references, Map<String, int[]> custom) {
    public void copyTo(AuthorPosts posts, Bucket bucket, Plans plans) {
        for (int i = 0; i < series.size(); i++) {
            var known = new KnownSeries(series.get(i));
            copy(references.get(i), 0, references.get(i).length, posts, known.idIn(bucket));
            for (var task : custom.entrySet()) {
                int measures = plans.customTask(task.getKey()).measures();
                if (task.getValue().length > i * measures) {
                    copy(task.getValue(), i * measures, measures, posts, known.idIn(bucket, task.getKey()));
                }
            }
        }
    }

    private static void copy(int[] counts, int from, int length, AuthorPosts posts, long id) {
        System.arraycopy(counts, from, posts.countsOf(id, length), 0, length);
    }
}
