package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.compare.Comparison;
import org.tidewatch.core.compare.Succession;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Plan;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.Store;

/**
 * Compares each new plan's versions with earlier ones on the evidence, and writes the handovers to the signals topic, for
 * detection and the store. A plan counts as compared once Kafka holds them, so work that a crash cuts short is done again.
 */
public final class BaselineCarrier {
    /** A store that is slow to read must not keep text beyond its time for long. */
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(15);

    private final Services services;
    private final DataSet dataSet;
    private final Recipe recipe;
    private final Consumer<String> notices;
    private final long started = System.nanoTime();
    private volatile boolean done;
    private @Nullable Plan failed;

    /** Of the recipe, only the topics and the added signals may change while it runs. */
    public BaselineCarrier(Services services, DataSet dataSet, Recipe recipe, Consumer<String> notices) {
        this.services = services;
        this.dataSet = dataSet;
        this.recipe = recipe;
        this.notices = notices;
    }

    /** Whether retention should wait. After a stop of some days, it would delete all the evidence at once. */
    public boolean needsEvidence() {
        return !done && System.nanoTime() - started < LONGEST_HOLD.toNanos();
    }

    public void attend() {
        services.store()
                .handovers()
                .uncomparedPlan(dataSet.id())
                .filter(plan -> !plan.equals(failed))
                .ifPresent(this::compare);
        done = failed == null;
    }

    private void compare(Plan plan) {
        Store store = services.store();
        String id = dataSet.id();
        List<Succession> successions = store.evidenceScan()
                .held(id)
                .map(held -> store.handovers()
                        .successionsOf(store.dataSets().find(id).orElseThrow(), plan, held.from()))
                .orElse(List.of());
        if (!successions.isEmpty()) {
            notices.accept("Comparing the new versions of " + topicsOf(successions)
                    + " with earlier ones on the held posts, to carry their baselines over.");
            var comparison = new Comparison(plan, successions, Comparison.MOST_POSTS);
            store.evidenceScan().forEach(id, plan.custom(), comparison);
            List<Handover> handovers;
            try {
                handovers = comparison.handovers(new EvidenceRescorer(recipe));
            } catch (TidewatchException e) {
                // Do not fail the run: the same comparison would stop collection again at every start.
                failed = plan;
                notices.accept("No baseline was carried over. The next start tries again. " + e.getMessage());
                return;
            }
            publish(handovers);
        }
        store.handovers().compared(id, plan);
    }

    private static List<String> topicsOf(List<Succession> successions) {
        return successions.stream().map(one -> one.later().topic()).distinct().toList();
    }

    private void publish(List<Handover> handovers) {
        try (var publisher = new SignalsPublisher(services.kafka(), dataSet)) {
            handovers.forEach(publisher);
            publisher.finish();
        }
    }
}
