package org.tidewatch.scorer.routing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.engine.ModelSpec;

/**
 * Everything that a scorer is made of, checked but not loaded.
 *
 * @param models tasks that name the same one share a pass through it
 * @param routings one for each task that the models can score, in order
 * @param pinned the choices, with every name and default settled
 * @param summary lines for the user on each model that was chosen
 */
public record ScoringPlan(
        List<ModelSpec> models,
        List<Routing> routings,
        List<CustomRoute> custom,
        Map<Task, List<ModelChoice>> pinned,
        List<String> summary,
        String fingerprint,
        @Nullable EmbeddingRoute embeddings) {

    public static ScoringPlan withEmbeddings(ScorerSettings settings, ModelAccess access) {
        return new ScoringPlanBuilder(settings, access).buildWithEmbeddings();
    }

    public static ScoringPlan of(ScorerSettings settings, ModelAccess access) {
        return new ScoringPlanBuilder(settings, access).build();
    }

    public List<CustomTask> customTasks() {
        return custom.stream().map(CustomRoute::task).toList();
    }

    static List<String> absentFrom(List<Routing> routings) {
        var absent = new ArrayList<>(Measures.SIGNALS);
        absent.remove(Measures.POSTS);
        routings.forEach(routing -> absent.removeAll(routing.signals()));
        return absent;
    }
}
