package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SharedPosts;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;

/**
 * Counts each day's posts that two topics have in common, so that their alerts can be told to be one event. Like
 * {@link UnscoredCells}, they are summed under slices that no series can have.
 */
final class SharedCells {
    /** No language's code starts with this. */
    private static final String MARK = "&";

    /** A post in more topics is paired only with its first ones, so that its cost stays linear. */
    private static final int MOST_PARTNERS = 8;

    private SharedCells() {}

    /** @param all the id of the version of {@code all}, which has every post */
    static List<SeriesKey> of(Contribution post, String all) {
        if (post.repost() || post.topics().size() < 3) {
            return List.of();
        }
        List<String> topics =
                post.topics().stream().filter(id -> !id.equals(all)).sorted().toList();
        var cells = new ArrayList<SeriesKey>();
        for (int first = 0; first < Math.min(topics.size(), MOST_PARTNERS); first++) {
            for (String other : topics.subList(first + 1, topics.size())) {
                cells.add(new SeriesKey(topics.get(first), new Slice(Slice.ANY, MARK + other, Slice.ANY)));
            }
        }
        return cells;
    }

    static List<SharedPosts> in(OpenBucket day, Map<SeriesKey, BucketSums.Sum> sums) {
        var byVersion = new TreeMap<String, Map<String, Long>>();
        sums.forEach((cell, sum) -> {
            if (cell.slice().language().startsWith(MARK)) {
                // A post that release 0.1.0 counted was never added, and may be taken back.
                byVersion
                        .computeIfAbsent(cell.version(), unused -> new TreeMap<>())
                        .put(
                                cell.slice().language().substring(MARK.length()),
                                Math.max(0, sum.tally().amountOf(Measures.POSTS).count()));
            }
        });
        return byVersion.entrySet().stream()
                .map(version -> new SharedPosts(version.getKey(), day.bucket(), day.revision(), version.getValue()))
                .toList();
    }
}
