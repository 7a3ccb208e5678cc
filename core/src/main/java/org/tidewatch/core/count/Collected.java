package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Slice;

/**
 * The series that a tick covers: each of these topics in each slice of the scope.
 *
 * @param topics the ids of their versions
 */
public record Collected(SourceScope scope, List<String> topics) {
    public static Collected by(Tick.Coverage coverage, Plans.Ready plan) {
        String source = coverage.source();
        var slices = new ArrayList<>(plan.plan().slicesOf(source));
        coverage.splits().forEach(value -> slices.add(Slice.ofSplit(value)));
        var scope = new SourceScope(
                source,
                slices,
                coverage.languages().stream().map(Slice::ofLanguage).toList(),
                plan.plan().customVersions());
        List<String> topics = coverage.backfilled().isEmpty() ? plan.topics() : coverage.backfilled();
        return new Collected(
                scope,
                topics.stream().filter(topic -> plan.hasSeries(topic, source)).toList());
    }
}
