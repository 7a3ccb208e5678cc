package org.tidewatch.scorer.routing;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Task;

/**
 * Which model reads a post for one task. That depends on nothing but its text and language, so copies score alike.
 *
 * @param signals those that all its routes measure. A task has one denominator, so a signal that only some measured
 *     would be too low.
 */
public record Routing(Task task, List<Route> routes, Set<String> signals) {
    static Routing of(Task task, List<Route> routes) {
        var signals = new HashSet<>(routes.get(0).signals());
        routes.forEach(route -> signals.retainAll(route.signals()));
        return new Routing(task, List.copyOf(routes), Set.copyOf(signals));
    }

    /** Whether the task is asked of a post to which the tasks before it have given these signals. */
    public boolean follows(List<String> signals) {
        return task != Task.REPORTING || signals.contains(Measures.SUICIDE_RELATED);
    }

    /** Null if the task leaves it unscored. */
    @Nullable
    public Route routeOf(Passage passage) {
        if (passage.text().isBlank()) {
            return null;
        }
        String language = Objects.requireNonNullElse(passage.language(), ModelChoice.UNDECLARED);
        for (Route route : routes) {
            if (route.languages().contains(language)) {
                return route.query() == null || route.query().matches(passage) ? route : null;
            }
        }
        return null;
    }
}
