package org.tidewatch.core.series;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;

/**
 * Each of some topics in each of some slices. It is published before the first {@link BucketCoverage} that names it,
 * and again after a restart. An id always means the same series.
 *
 * @param versions the ids of the topics' versions
 * @param slices one that {@link Slice#hasEach} is a pattern, which stands for every slice that has that pattern
 * @param population the version whose rows count all posts of these slices; null for a source that is filtered upstream,
 *     and for topics that were counted for less of the bucket than all posts
 */
public record SeriesSet(
        String id,
        Set<String> versions,
        Set<Slice> slices,
        @Nullable String population) implements SignalUpdate {
    public static SeriesSet of(Collection<String> versions, Collection<Slice> slices, @Nullable String population) {
        Stream<String> ofSlices =
                slices.stream().map(slice -> slice.source() + " " + slice.language() + " " + slice.division());
        String id = Digests.shortId(Stream.of(
                        Stream.of(String.valueOf(population)), versions.stream().sorted(), ofSlices.sorted())
                .flatMap(parts -> parts)
                .toArray(String[]::new));
        return new SeriesSet(id, Set.copyOf(versions), Set.copyOf(slices), population);
    }

    public SeriesSet withoutPopulation() {
        return population == null ? this : of(versions, slices, null);
    }

    public boolean contains(SeriesKey series) {
        Slice slice = series.slice();
        return versions.contains(series.version())
                && (slices.contains(slice) || (slice.divided() && slices.contains(slice.pattern())));
    }

    /** Without those of its patterns, whose values it does not know. */
    public Stream<SeriesKey> series() {
        return slices.stream()
                .filter(slice -> !slice.hasEach())
                .flatMap(slice -> versions.stream().map(version -> new SeriesKey(version, slice)));
    }

    /** The series that holds the denominator of {@code posts} in a slice, if there is one. */
    public @Nullable SeriesKey populationIn(Slice slice) {
        return population == null ? null : new SeriesKey(population, slice);
    }
}
