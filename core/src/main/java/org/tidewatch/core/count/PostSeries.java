package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;

/** Finds the series that a post counts in. Most posts are of a kind that came before, so it remembers. Not thread-safe. */
final class PostSeries {
    private static final int MOST_REMEMBERED = 50_000;

    /**
     * Where the posts of one kind count.
     *
     * @param unscored those of {@link UnscoredCells}
     * @param healthProtected whether no author may be tied to suicide, or to a custom task, which may be about it
     */
    record Slices(List<InSlice> ofHours, List<InSlice> ofDays, List<InSlice> unscored, boolean healthProtected) {}

    /** The series of one slice. */
    final class InSlice {
        private final Slice slice;
        private final Map<String, KnownSeries> byTopic = new HashMap<>();

        private InSlice(Slice slice) {
            this.slice = slice;
        }

        private KnownSeries of(String topic) {
            KnownSeries known = byTopic.get(topic);
            if (known == null) {
                known = new KnownSeries(new SeriesKey(topic, slice));
                byTopic.put(topic, known);
                series++;
            }
            return known;
        }
    }

    /** All that decides a post's slices. */
    private record Kind(
            String plan,
            List<String> sources,
            @Nullable String language,
            @Nullable String split,
            List<DimensionValue> dimensions,
            boolean unscored,
            boolean archived) {}

    private final Map<Kind, Slices> kinds = new HashMap<>();
    private final Map<Slice, InSlice> slices = new HashMap<>();
    private int series;

    Slices slicesOf(Contribution post, Plans.Ready plan, boolean archived) {
        boolean unscored = UnscoredCells.count(post);
        var kind = new Kind(
                post.plan(), post.sources(), post.language(), post.split(), post.dimensions(), unscored, archived);
        Slices known = kinds.get(kind);
        if (known == null) {
            var found = PostSlices.of(post, plan.plan(), archived);
            known = new Slices(
                    known(found.ofHours()),
                    known(found.ofDays()),
                    known(UnscoredCells.slicesOf(post, plan.plan())),
                    post.sources().stream().anyMatch(plan::followsTopics));
            kinds.put(kind, known);
        }
        return known;
    }

    KnownSeries of(SeriesKey key) {
        return slices.computeIfAbsent(key.slice(), InSlice::new).of(key.version());
    }

    static List<KnownSeries> seriesIn(List<InSlice> slices, List<String> topics, Plans.Ready plan) {
        var series = new ArrayList<KnownSeries>(topics.size() * slices.size());
        for (InSlice slice : slices) {
            for (String topic : topics) {
                if (plan.hasSeries(topic, slice.slice.source())) {
                    series.add(slice.of(topic));
                }
            }
        }
        return series;
    }

    /** Frees memory. The series that it gave before are then other objects than those that it gives later. */
    void forgetIfLarge() {
        if (kinds.size() + series > MOST_REMEMBERED) {
            kinds.clear();
            slices.clear();
            series = 0;
        }
    }

    private List<InSlice> known(Collection<Slice> some) {
        var known = new ArrayList<InSlice>(some.size());
        some.forEach(slice -> known.add(slices.computeIfAbsent(slice, InSlice::new)));
        return known;
    }
}
