package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;

/**
 * One author in one bucket. It holds reference counts, so that the author leaves a signal's distinct count only when
 * the last of their posts with that signal is retracted.
 *
 * @param references for each of {@code series}, the author's posts with each measure
 * @param custom the same for each custom task, by version, with one series' measures after another's
 */
public record AuthorWindow(List<SeriesKey> series, List<int[]> references, Map<String, int[]> custom) {
    /** A window that an earlier release saved has fewer measures. */
    public AuthorWindow {
        references.replaceAll(posts -> posts.length < Measures.COUNT ? Arrays.copyOf(posts, Measures.COUNT) : posts);
    }

    public static AuthorWindow empty() {
        return new AuthorWindow(new ArrayList<>(2), new ArrayList<>(2), new HashMap<>());
    }

    /** Counts a post in or out, and returns the measures in which the author thereby appears or disappears. */
    long shift(SeriesKey key, long measures, int sign) {
        return shift(references.get(placeOf(key)), 0, measures, sign);
    }

    /** The same for a custom task's measures. */
    long shift(SeriesKey key, CustomTask task, long measures, int sign) {
        int first = placeOf(key) * task.measures();
        int[] posts = custom.get(task.version());
        if (posts == null || posts.length <= first) {
            posts = Arrays.copyOf(posts == null ? new int[0] : posts, first + task.measures());
            custom.put(task.version(), posts);
        }
        return shift(posts, first, measures, sign);
    }

    private int placeOf(SeriesKey key) {
        int index = series.indexOf(key);
        if (index < 0) {
            index = series.size();
            series.add(key);
            references.add(new int[Measures.COUNT]);
        }
        return index;
    }

    private static long shift(int[] posts, int first, long measures, int sign) {
        long crossed = 0;
        for (long rest = measures; rest != 0; rest &= rest - 1) {
            int measure = Long.numberOfTrailingZeros(rest);
            posts[first + measure] += sign;
            if (posts[first + measure] == (sign > 0 ? 1 : 0)) {
                crossed |= 1L << measure;
            }
        }
        return crossed;
    }
}
