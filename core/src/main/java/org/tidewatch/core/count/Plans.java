package org.tidewatch.core.count;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;

/** The plans that a data set's records may be stamped with, ready for use. Topics are named by their version's id. */
public final class Plans {
    /** One plan. Its first topic is {@code all}, and the matcher has the queries of the others. */
    public record Ready(Plan plan, Calendar calendar, List<String> topics, QueryMatcher matcher) {
        /** For a repost that is credited to its original, all topics: those in which it may be credited. */
        public List<String> topicsOf(Post post) {
            if (post.original() != null) {
                return topics;
            }
            if (post.textDropped()) {
                return topics.subList(0, 1);
            }
            return topicsOf(new Passage(post.text(), post.language()), post.dimensions());
        }

        List<String> topicsOf(Passage passage, List<DimensionValue> dimensions) {
            var matching = new ArrayList<>(topics.subList(0, 1));
            BitSet found = matcher.matching(passage, dimensions);
            for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
                matching.add(topics.get(i + 1));
            }
            return matching;
        }

        /**
         * Those of an undrawn post's topics that it is scored for. That leaves out {@code all} and any topic that a backfill
         * added, since only some of their undrawn posts were scored, and those are no random part.
         */
        List<String> scoredAmong(List<String> ofPost) {
            return ofPost.size() == 1
                    ? List.of()
                    : ofPost.stream().filter(topic -> topics.indexOf(topic) > 0).toList();
        }

        /** Whether a source delivers only what matches the topics, under terms that protect its users' health. */
        public boolean followsTopics(String source) {
            return plan.sources().get(source) == Reach.TOPICS;
        }

        /** In a source that follows the topics, {@code all} would be their union, and jump whenever one of them changed. */
        boolean hasSeries(String topic, String source) {
            return !(topic.equals(topics.get(0)) && followsTopics(source));
        }

        /** The topic that counts all posts of a slice with this source. Null for one that is filtered upstream. */
        @Nullable
        String populationIn(String source) {
            return plan.hasPopulation(source) ? topics.get(0) : null;
        }
    }

    private final List<Plan> given;
    private final Map<String, Ready> byId = new HashMap<>();
    private final Map<String, Ready> byTopic = new HashMap<>();
    private final Map<String, CustomTask> tasks = new HashMap<>();
    private final Supplier<List<Plan>> others;

    public Plans(Collection<Plan> plans) {
        this(plans, List::of);
    }

    /** {@code others} is asked whenever a record names a plan or a topic that is not known yet. */
    public Plans(Collection<Plan> plans, Supplier<List<Plan>> others) {
        this.others = others;
        this.given = List.copyOf(plans);
        add(plans);
    }

    private void add(Collection<Plan> plans) {
        for (Plan plan : plans) {
            var ready = new Ready(
                    plan,
                    new Calendar(ZoneId.of(plan.zone())),
                    plan.versions().stream().map(SeriesVersion::id).toList(),
                    new QueryMatcher(
                            plan.topics().values().stream().map(Query::parse).toList(),
                            WordRules.withId(plan.wordRules())));
            byId.put(plan.id(), ready);
            plan.custom().forEach(task -> tasks.put(task.version(), task.withoutDescription()));
            ready.topics().forEach(topic -> byTopic.put(topic, ready));
        }
    }

    public Ready get(String plan) {
        return known(byId, plan);
    }

    /** A plan that has this topic. All that do agree on their zone, their model, their whole sources and their {@code all}. */
    public Ready having(String topic) {
        return known(byTopic, topic);
    }

    CustomTask customTask(String version) {
        return known(tasks, version);
    }

    private <T> T known(Map<String, T> plans, String id) {
        if (!plans.containsKey(id)) {
            add(others.get());
            // What is given last decides a task's quiet labels, and that must be the present plan.
            add(given);
        }
        T found = plans.get(id);
        if (found == null) {
            throw new TidewatchException("A record is stamped with version " + id + ", which this job was not given");
        }
        return found;
    }
}
