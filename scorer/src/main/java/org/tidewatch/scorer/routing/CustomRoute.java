package org.tidewatch.scorer.routing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.scorer.asked.AskedScorer;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.SignalRule;

/**
 * How one custom signal is scored: from an embedding, or else by asking a model.
 *
 * @param signal with its model named for good
 * @param names those of its signals
 */
public record CustomRoute(
        CustomSignal signal,
        CustomTask task,
        List<String> names,
        SignalRule rule,
        @Nullable Embedded embedded,
        AskedScorer.@Nullable Ready asking) {
    /**
     * How a signal is read from an embedding.
     *
     * @param model its place in the scoring plan
     * @param first where the embedding starts in that model's row
     */
    public record Embedded(int model, int first, LinearMap map) {}

    static CustomRoute of(
            CustomSignal signal, String model, @Nullable Embedded embedded, AskedScorer.@Nullable Ready asking) {

        return new CustomRoute(signal, signal.task(model), signal.signals(), new SignalRule(signal), embedded, asking);
    }

    public boolean reads(Passage passage) {
        return rule.reads(passage);
    }
}
