package org.tidewatch.scorer.asked;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Workers;

/** Scores a signal of the kind {@link Method.Asked}. Safe to call from several threads at once. */
public interface AskedScorer extends AutoCloseable {
    /**
     * One that is checked but not loaded.
     *
     * @param pinned the method, naming its model by commit or absolute path
     * @param digest changes with the model, its precision and anything else outside the method that moves a score
     */
    record Ready(Method.Asked pinned, String digest, Function<Processor, AskedScorer> loader) {}

    /**
     * For each text a row with each label's score from 0 to 1, or null if the model declined it, which leaves it
     * unscored. A failure is thrown, and never becomes a row.
     */
    List<float @Nullable []> score(List<String> texts, Workers workers);

    /** What the model is given of a text, which may be only its beginning. Equal inputs have equal scores. */
    Object inputOf(String text);

    @Override
    void close();
}
