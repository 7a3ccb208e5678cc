package org.tidewatch.stream.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;

/**
 * Gives each plan a scorer that also has the signals which were added while the job ran, so that they share the
 * encoder's pass with the others. Not thread-safe.
 */
final class PlanScorers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PlanScorers.class);

    /** Posts of the plans before and after a change come mixed for a while. */
    private static final Duration OVERLAP = Duration.ofMinutes(1);

    private final Scorer usual;
    private final ScorerSettings settings;
    private final Function<Plan, Map<String, CustomSignal>> noted;
    private final int gpu;
    private final boolean embeds;
    private final Map<List<String>, Scorer> byVersions = new HashMap<>();
    private final Map<List<String>, Long> lastUses = new HashMap<>();

    /**
     * The job's own scorer stays its caller's to close.
     *
     * @param noted gives the signals that ingest noted for a plan, by their versions
     */
    PlanScorers(
            Scorer usual,
            ScorerSettings settings,
            Function<Plan, Map<String, CustomSignal>> noted,
            int gpu,
            boolean embeds) {
        this.embeds = embeds;
        this.usual = usual;
        this.settings = settings;
        this.noted = noted;
        this.gpu = gpu;
    }

    /** The job's own if nothing was added, or if that cannot be opened. The ledger then counts the posts as missed. */
    Scorer scorerOf(Plan plan) {
        Scorer scorer = byVersions.computeIfAbsent(plan.customVersions(), unused -> open(plan));
        long now = System.nanoTime();
        lastUses.put(plan.customVersions(), now);
        closeIf(lastUse -> now - lastUse > OVERLAP.toNanos());
        return scorer;
    }

    @Override
    public void close() {
        closeIf(lastUse -> true);
    }

    private void closeIf(Predicate<Long> isOver) {
        Map.copyOf(lastUses).forEach((versions, lastUse) -> {
            if (isOver.test(lastUse)) {
                lastUses.remove(versions);
                Scorer scorer = requireNonNull(byVersions.remove(versions));
                if (!scorer.equals(usual)) {
                    scorer.close();
                }
            }
        });
    }

    private Scorer open(Plan plan) {
        if (usual.customTasks().stream().map(CustomTask::version).toList().containsAll(plan.customVersions())) {
            return usual;
        }
        Collection<CustomSignal> added = noted.apply(plan).values();
        if (added.isEmpty()) {
            return usual;
        }
        var byName = new LinkedHashMap<String, CustomSignal>();
        Stream.concat(settings.signals().stream(), added.stream()).forEach(signal -> byName.put(signal.name(), signal));
        try {
            return SharedScorer.acquire(settings.withSignals(List.copyOf(byName.values())), gpu, embeds);
        } catch (TidewatchException e) {
            LOG.warn("Posts are counted without the signals that were added. {}", e.getMessage());
            return usual;
        }
    }
}
