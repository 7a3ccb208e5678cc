package org.tidewatch.ingest.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.post.Backfill;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.time.Span;

/**
 * Gives new topics their past, from the masked posts that are still held. It is shown those records, matches their
 * text again, and tells the ledger which posts also count in the new topics. Doing so twice changes nothing.
 */
public final class Backfiller implements Consumer<Input> {
    private record Origin(String plan, String source) {}

    private final Plans plans;
    private final Plans.Ready current;
    private final Schedule schedule;
    private final Collector collector;
    private final Map<Origin, List<Span>> covered = new HashMap<>();
    private long firstTick = Long.MAX_VALUE;

    public Backfiller(Plans plans, String currentPlan, Schedule schedule, Collector collector) {
        this.plans = plans;
        this.current = plans.get(currentPlan);
        this.schedule = schedule;
        this.collector = collector;
    }

    @Override
    public void accept(Input input) {
        if (input instanceof Post post) {
            var topics = new ArrayList<>(missingFrom(new Origin(post.plan(), post.source())));
            if (!topics.isEmpty()) {
                topics.retainAll(current.topicsOf(post));
            }
            if (!topics.isEmpty()) {
                collector.use(
                        intake -> intake.publish(new Backfill(post.id(), post.version(), intake.clock(), topics)));
            }
        } else if (input instanceof Tick tick) {
            firstTick = Math.min(firstTick, tick.clock());
            for (Tick.Coverage coverage : tick.covered()) {
                if (coverage.backfilled().isEmpty()) {
                    var spans = new ArrayList<>(coverage.spans());
                    var origin = new Origin(coverage.plan(), coverage.source());
                    spans.addAll(covered.getOrDefault(origin, List.of()));
                    covered.put(origin, Span.union(spans));
                }
            }
        }
    }

    /** Covers, for the new topics, the time whose posts were all still held. */
    public void finish() {
        collector.use(intake -> {
            long held = Math.max(firstTick, schedule.textHorizon(intake.clock()));
            var coverage = new ArrayList<Tick.Coverage>();
            covered.forEach((origin, spans) -> {
                List<String> topics = missingFrom(origin);
                if (!topics.isEmpty()) {
                    coverage.add(new Tick.Coverage(
                            origin.plan(), origin.source(), Span.from(held, spans), topics, List.of()));
                }
            });
            // After many changes, one tick for all earlier plans would not fit a Kafka record.
            coverage.forEach(one -> intake.cover(List.of(one)));
            intake.flush();
        });
    }

    /** None where the scores are another model's, or where the source never delivered what the new topics match. */
    private List<String> missingFrom(Origin origin) {
        Plans.Ready earlier = plans.get(origin.plan());
        if (!earlier.topics().get(0).equals(current.topics().get(0)) || earlier.followsTopics(origin.source())) {
            return List.of();
        }
        return current.topics().stream()
                .filter(topic -> !earlier.topics().contains(topic))
                .toList();
    }
}
