package org.tidewatch.core.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.UnscoredPosts;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;

/**
 * Counts each day's unscored posts by language. They are summed like series, under slices that no series can have and
 * that nothing covers, so a language costs something only on the days when it has posts.
 */
final class UnscoredCells {
    /** No language's code starts with this. */
    private static final String MARK = "?";

    private static final long NO_TASK = Scores.UNSCORED.measures();
    private static final String NO_MODEL = Scorer.OFF.fingerprint();

    private UnscoredCells() {}

    /** Whether it is a post that no task scored. */
    static boolean count(Contribution post) {
        return post.measures() == NO_TASK && !post.repost();
    }

    /** None for a post that was scored, or where no post is. */
    static List<Slice> slicesOf(Contribution post, Plan plan) {
        // Release 0.1.0 did not count its posts here, so a retraction must not take them away.
        if (!count(post) || !plan.findsLanguages() || plan.model().equals(NO_MODEL)) {
            return List.of();
        }
        // A language may be that of one cohort alone, whose small days are withheld.
        String marked = MARK + LanguageTags.orUndetermined(Slice.isCohort(post.split()) ? null : post.language());
        return post.sources().stream()
                .flatMap(source -> plan.slicesIn(source, List.of()).stream())
                .map(whole -> new Slice(whole.source(), marked, Slice.ANY))
                .distinct()
                .toList();
    }

    static List<UnscoredPosts> in(OpenBucket day, Map<SeriesKey, BucketSums.Sum> sums) {
        var bySeries = new HashMap<SeriesKey, Map<String, Long>>();
        sums.forEach((cell, sum) -> {
            if (cell.slice().language().startsWith(MARK)) {
                var whole = new SeriesKey(cell.version(), new Slice(cell.slice().source(), Slice.ANY, Slice.ANY));
                Map<String, Long> byLanguage = bySeries.computeIfAbsent(whole, unused -> new TreeMap<>());
                long posts = sum.tally().amountOf(Measures.POSTS).count();
                if (posts > 0) {
                    byLanguage.put(cell.slice().language().substring(MARK.length()), posts);
                }
            }
        });
        return bySeries.entrySet().stream()
                .map(series -> new UnscoredPosts(series.getKey(), day.bucket(), day.revision(), series.getValue()))
                .toList();
    }
}
