package org.tidewatch.core.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;

/**
 * Chooses the groups and places that get a handover. Each is compared on its own posts, because a change may do more
 * to one group than to the whole.
 */
final class DividedSlices {
    /** Fewer sampled posts say too little of a series. */
    static final int FEWEST_POSTS = 20;

    /** All handovers are in memory at once, and detection keeps them. */
    private static final int MOST_SERIES = 2_000;

    private record Candidate(PairedSample sample, Slice slice, long posts) {}

    private DividedSlices() {}

    static Map<PairedSample, Set<Slice>> largestOf(List<PairedSample> samples, Plan plan) {
        return samples.stream()
                .flatMap(sample -> candidatesOf(sample, plan))
                .sorted(Comparator.comparingLong(Candidate::posts).reversed())
                .limit(MOST_SERIES)
                .collect(groupingBy(Candidate::sample, mapping(Candidate::slice, toSet())));
    }

    /** Those of a post that can alert, which are in all languages together. */
    static Stream<Slice> of(CountedPost post, Plan plan) {
        return plan.slicesOf(post.source(), null).stream()
                .flatMap(whole -> plan.dimensionsIn(whole).stream()
                        .flatMap(kind -> post.dimensions().stream()
                                .filter(value -> value.isIn(kind))
                                .map(value -> whole.with(kind, value.value()))));
    }

    /** With another gazetteer, the stored places are not those that the later version would find. */
    private static Stream<Candidate> candidatesOf(PairedSample sample, Plan plan) {
        Succession succession = sample.succession();
        if (succession.countsAlike()) {
            return Stream.empty();
        }
        boolean samePlaces =
                succession.earlier().gazetteer().equals(succession.later().gazetteer());
        return sample.members().stream()
                .flatMap(member -> of(member.post(), plan))
                .filter(slice -> samePlaces || !slice.placed())
                .collect(groupingBy(slice -> slice, LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .filter(slice -> slice.getValue() >= FEWEST_POSTS)
                .map(slice -> new Candidate(sample, slice.getKey(), slice.getValue()));
    }
}
