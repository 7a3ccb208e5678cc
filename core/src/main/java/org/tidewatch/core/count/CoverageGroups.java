package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;

/**
 * Divides the series that were collected in a bucket into groups with the same coverage. Topics and slices are sorted
 * into kinds separately, so the work grows with their sum and not with their product.
 */
final class CoverageGroups {
    /** @param entries the places of those of the bucket's {@link Collected} that hold these series */
    record Group(SeriesSet set, BitSet entries) {
        /** All series of a group have the same coverage, so any can stand for them. */
        SeriesKey anySeries() {
            return new SeriesKey(
                    set.versions().iterator().next(), set.slices().iterator().next());
        }
    }

    private record TopicKind(BitSet entries, String population) {}

    private record SliceKind(BitSet entries, String source, boolean cohort) {}

    private final List<Group> groups = new ArrayList<>();
    private final Map<String, List<Group>> byTopic = new HashMap<>();

    CoverageGroups(List<Collected> collected, Grain grain, Plans plans) {
        var topics = new LinkedHashMap<String, BitSet>();
        var slices = new LinkedHashMap<Slice, BitSet>();
        for (int entry = 0; entry < collected.size(); entry++) {
            mark(topics, collected.get(entry).topics(), entry);
            mark(slices, collected.get(entry).scope().slicesIn(grain), entry);
        }
        Map<SliceKind, List<Slice>> sliceKinds = byKind(
                slices, (slice, entries) -> new SliceKind(entries, slice.source(), Slice.isCohort(slice.split())));
        Map<TopicKind, List<String>> topicKinds = byKind(
                topics,
                (topic, entries) ->
                        new TopicKind(entries, plans.having(topic).topics().get(0)));

        topicKinds.forEach((topicKind, versions) -> {
            var ofKind = new ArrayList<Group>();
            sliceKinds.forEach((sliceKind, alike) -> {
                var shared = (BitSet) topicKind.entries().clone();
                shared.and(sliceKind.entries());
                if (!shared.isEmpty()) {
                    String population = plans.having(versions.get(0)).populationIn(sliceKind.source());
                    ofKind.add(new Group(SeriesSet.of(versions, alike, population), shared));
                }
            });
            groups.addAll(ofKind);
            versions.forEach(version -> byTopic.put(version, ofKind));
        });
    }

    List<Group> all() {
        return groups;
    }

    /** Null for a series that was not collected. */
    @Nullable
    Group of(SeriesKey series) {
        for (Group group : byTopic.getOrDefault(series.version(), List.of())) {
            if (group.set().contains(series)) {
                return group;
            }
        }
        return null;
    }

    private static <T> void mark(Map<T, BitSet> entriesOf, List<T> members, int entry) {
        members.forEach(member ->
                entriesOf.computeIfAbsent(member, unused -> new BitSet()).set(entry));
    }

    private static <T, K> Map<K, List<T>> byKind(Map<T, BitSet> entriesOf, BiFunction<T, BitSet, K> kindOf) {
        var kinds = new LinkedHashMap<K, List<T>>();
        entriesOf.forEach(
                (member, entries) -> kinds.computeIfAbsent(kindOf.apply(member, entries), unused -> new ArrayList<>())
                        .add(member));
        return kinds;
    }
}
