package org.tidewatch.core.explain;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/** Picks posts to show, by chance alone. */
public final class Examples {
    public static final int MOST = 20;

    /** A masked text, and about how many posts repeat it; 1 if it stands alone. */
    public record Example(String text, String source, long copies) {}

    private Examples() {}

    /** Toxicity describes a post. The other tasks describe its writer's state of mind, and nobody is picked by that. */
    public static boolean mayBePickedBy(String signal) {
        return Measures.denominatorOf(signal).equals(Task.TOXICITY.id());
    }

    /** Picks among a theme's posts. There are none unless ten authors wrote those. */
    public static List<Example> ofTheme(List<SampledPost> members) {
        return Voices.areMany(members) ? from(members, Set.of()) : List.of();
    }

    /** Picks among posts that a signal counts. There are none unless ten authors wrote them, or they could single one out. */
    public static List<SampledPost> amongMany(List<SampledPost> counted, int most) {
        return !Voices.areMany(counted)
                ? List.of()
                : Copies.group(counted).stream()
                        .sorted(Comparator.comparingDouble(Examples::turnOf))
                        .limit(most)
                        .map(group -> group.get(0))
                        .toList();
    }

    /** Takes only posts that use one of the terms, unless there are none. A copied text is shown once. */
    public static List<Example> from(List<SampledPost> sample, Set<String> terms) {
        Set<String> folded = terms.stream().map(Vocabulary::folded).collect(Collectors.toSet());
        List<SampledPost> eligible = sample.stream()
                .filter(post -> !post.text().isBlank() && (terms.isEmpty() || usesAny(post, terms, folded)))
                .toList();
        return Copies.group(eligible).stream()
                .sorted(Comparator.comparingDouble(Examples::turnOf))
                .limit(MOST)
                .map(group -> new Example(
                        group.get(0).text(),
                        group.get(0).source(),
                        group.size() == 1 ? 1 : Math.round(SampledPost.weightOf(group))))
                .toList();
    }

    /** A replay's sample favours rare signals. Drawing by weight undoes that, so a score makes no post likelier. */
    private static double turnOf(List<SampledPost> group) {
        return -Math.log(Evidence.drawOf("example " + group.get(0).id())) / SampledPost.weightOf(group);
    }

    private static boolean usesAny(SampledPost post, Set<String> terms, Set<String> folded) {
        return !Collections.disjoint(folded, Vocabulary.termsOf(post))
                || post.links().stream().map(Link::label).anyMatch(terms::contains);
    }
}
