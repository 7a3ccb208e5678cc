package org.tidewatch.scorer;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.Query;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.LinearMap;

/**
 * How one custom signal is scored: from an embedding, or else by a judge.
 *
 * @param signal with its model named for good
 * @param names those of its signals
 */
record CustomRoute(
        CustomSignal signal,
        CustomTask task,
        List<String> names,
        @Nullable Query query,
        @Nullable Embedded embedded,
        Judge.@Nullable Ready judge) {
    /**
     * @param model its place in the lineup
     * @param first where the embedding starts in that model's row
     */
    record Embedded(int model, int first, LinearMap map) {}

    static CustomRoute of(CustomSignal signal, String model, @Nullable Embedded embedded, Judge.@Nullable Ready judge) {
        Query query = signal.query() == null ? null : Query.parse(signal.query());
        return new CustomRoute(signal, signal.task(model), signal.signals(), query, embedded, judge);
    }

    boolean reads(Passage passage, Supplier<List<String>> words) {
        return !passage.text().isBlank()
                && signal.covers(passage.language())
                && (query == null || query.matches(words.get()));
    }
}
