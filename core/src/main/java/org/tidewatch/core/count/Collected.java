package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;

/**
 * The series that a tick covers: each of these topics in each slice of the scope.
 *
 * @param topics the ids of their versions
 */
public record Collected(SourceScope scope, List<String> topics) {
    public static Collected by(Tick.Coverage coverage, Plans.Ready plan) {
        String source = coverage.source();
        List<Slice> languages =
                coverage.languages().stream().map(Slice::ofLanguage).toList();
        var slices = new ArrayList<>(plan.plan().slicesOf(source));
        var ofDays = new ArrayList<>(languages);
        Stream.concat(plan.plan().slicesOf(source).stream(), languages.stream())
                .flatMap(slice -> plan.plan().patternsOf(slice).stream())
                .forEach(pattern -> (pattern.hasHours() ? slices : ofDays).add(pattern));
        coverage.splits().forEach(value -> slices.add(Slice.ofSplit(value)));
        // A language's row could give away the day of a cohort that is withheld.
        if (!coverage.splits().isEmpty() && coverage.splits().stream().noneMatch(Slice::isCohort)) {
            languages.forEach(language -> ofDays.add(language.with(Dimension.SPLIT, Slice.EACH)));
        }
        var scope = new SourceScope(source, slices, ofDays, plan.plan().customVersions());
        List<String> topics = coverage.backfilled().isEmpty() ? plan.topics() : coverage.backfilled();
        return new Collected(
                scope,
                topics.stream().filter(topic -> plan.hasSeries(topic, source)).toList());
    }
}
