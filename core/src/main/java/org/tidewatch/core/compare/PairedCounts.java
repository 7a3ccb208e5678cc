package org.tidewatch.core.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Overlap;
import org.tidewatch.core.time.Bucket;

/** Counts the sampled posts of one slice, and their authors, as each of two versions does. */
final class PairedCounts {
    /** A reading is null where that version does not have the post in this topic and slice. */
    private record Pair(
            CountedPost post,
            Bucket hour,
            @Nullable Reading before,
            @Nullable Reading after) {}

    /** Sets of measures. */
    private record Masks(long before, long after) {
        Masks or(Masks other) {
            return new Masks(before | other.before, after | other.after);
        }
    }

    private final List<Pair> pairs = new ArrayList<>();

    void add(CountedPost post, Bucket hour, @Nullable Reading before, @Nullable Reading after) {
        pairs.add(new Pair(post, hour, before, after));
    }

    /** The overlaps of each of the first bits of a mask. */
    List<Handover.Overlaps> overlaps(int measures, ToLongFunction<Reading> maskOf) {
        var posts = new ArrayList<List<Overlap>>();
        var authors = new ArrayList<List<Overlap>>();
        for (int period = 0; period <= Handover.PARTS_OF_DAY; period++) {
            var ofPosts = new ArrayList<Masks>();
            Map<String, Masks> ofAuthors = new HashMap<>();
            for (Pair pair : pairs) {
                boolean wholeDay = period == Handover.WHOLE_DAY;
                if (wholeDay || period == Handover.periodOf(pair.hour())) {
                    var masks = new Masks(
                            pair.before() == null ? 0 : maskOf.applyAsLong(pair.before()),
                            pair.after() == null ? 0 : maskOf.applyAsLong(pair.after()));
                    String voice = pair.post().voice();
                    ofPosts.add(masks);
                    ofAuthors.merge(wholeDay ? voice : voice + pair.hour().start(), masks, Masks::or);
                }
            }
            posts.add(count(ofPosts, measures));
            authors.add(count(ofAuthors.values(), measures));
        }
        return IntStream.range(0, measures)
                .mapToObj(i -> new Handover.Overlaps(column(posts, i), column(authors, i)))
                .toList();
    }

    private static List<Overlap> count(Iterable<Masks> all, int measures) {
        long[] before = new long[measures];
        long[] after = new long[measures];
        long[] both = new long[measures];
        for (Masks masks : all) {
            for (int i = 0; i < measures; i++) {
                before[i] += (masks.before() >>> i) & 1;
                after[i] += (masks.after() >>> i) & 1;
                both[i] += ((masks.before() & masks.after()) >>> i) & 1;
            }
        }
        return IntStream.range(0, measures)
                .mapToObj(i -> new Overlap(before[i], after[i], both[i]))
                .toList();
    }

    private static List<Overlap> column(List<List<Overlap>> byPeriod, int measure) {
        return byPeriod.stream().map(overlaps -> overlaps.get(measure)).toList();
    }
}
