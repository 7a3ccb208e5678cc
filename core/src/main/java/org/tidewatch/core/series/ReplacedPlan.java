package org.tidewatch.core.series;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A plan that was in force until a time on ingest's clock. */
public record ReplacedPlan(Plan plan, long until) {
    /**
     * A post that arrives after a topic's removal, but is dated before it, joins that topic's denominator. So it must be
     * matched against the topic too.
     *
     * @return by the time of each removal, the current plan with the topics that were removed then or later
     */
    public static NavigableMap<Long, Plan> forLatePosts(Plan current, List<ReplacedPlan> earlier) {
        var byRemoval = new TreeMap<Long, Plan>();
        SeriesVersion population = current.versions().get(0);
        var topics = new TreeMap<>(current.topics());
        List<ReplacedPlan> latestFirst = earlier.stream()
                .filter(one -> one.plan.versions().get(0).equals(population))
                .sorted(Comparator.comparingLong(ReplacedPlan::until).reversed())
                .toList();
        for (ReplacedPlan one : latestFirst) {
            if (!topics.keySet().containsAll(one.plan.topics().keySet())) {
                one.plan.topics().forEach(topics::putIfAbsent);
                Plan wider = current.withTopics(topics);
                try {
                    PlanLimits.require(wider);
                } catch (PlanLimits.Exceeded e) {
                    // Collection matters more than the last days of a removed topic.
                    break;
                }
                byRemoval.put(one.until, wider);
            }
        }
        return byRemoval;
    }
}
