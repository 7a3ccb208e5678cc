package org.tidewatch.scorer.steering;

import static org.tidewatch.scorer.graph.DecoderValue.CHOSEN;
import static org.tidewatch.scorer.graph.DecoderValue.EMBEDDING;
import static org.tidewatch.scorer.graph.DecoderValue.HIDDEN;
import static org.tidewatch.scorer.graph.DecoderValue.HIDDEN_GRADIENT;
import static org.tidewatch.scorer.graph.DecoderValue.KEYS;
import static org.tidewatch.scorer.graph.DecoderValue.KEY_DIRECTIONS;
import static org.tidewatch.scorer.graph.DecoderValue.KEY_PLACES;
import static org.tidewatch.scorer.graph.DecoderValue.LOG_PROBABILITIES;
import static org.tidewatch.scorer.graph.DecoderValue.STEP;
import static org.tidewatch.scorer.graph.DecoderValue.VALUES;
import static org.tidewatch.scorer.graph.DecoderValue.VALUE_DIRECTIONS;
import static org.tidewatch.scorer.graph.DecoderValue.VALUE_PLACES;

import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.tidewatch.scorer.engine.Tensors;
import org.tidewatch.scorer.graph.DecoderValue;
import org.tidewatch.scorer.model.Decoder;
import org.tidewatch.scorer.steering.Passes.Kind;

/**
 * What the model has read of a batch of texts: the cache, and the passes over the newest token. It all stays in native
 * memory. A shift of the cache serves one token and is then dropped, so its errors never add up. For one thread.
 *
 * <p>The int8 kernel rounds a row without a partner in another way. So an odd batch gets a copy of its first text, and
 * results have a row for that copy too.
 */
final class Context implements AutoCloseable {
    private final Passes passes;
    private final Decoder decoder;

    private int position;
    private Tensors cache = new Tensors();
    private Tensors token = new Tensors();
    private Tensors unsteered = new Tensors();
    private Tensors shift = new Tensors();
    private Tensors steered = new Tensors();
    private boolean shifted;

    Context(Passes passes, int texts) {
        this.passes = passes;
        decoder = passes.decoder;
        addEmpty(cache, List.of(KEYS, VALUES), texts + texts % 2, decoder.headWidth());
    }

    /** Reads one more token of each text, and returns their last hidden states. */
    float[][] read(int[] newest) {
        int[] tokens = paired(newest);
        token = replace(token, new Tensors().with(EMBEDDING.name(), embed(tokens)));
        shift = replace(shift, new Tensors());
        addEmpty(shift, List.of(KEY_PLACES, VALUE_PLACES), tokens.length, position);
        addEmpty(shift, List.of(KEY_DIRECTIONS, VALUE_DIRECTIONS), tokens.length, decoder.headWidth());
        shifted = false;
        unsteered = replace(unsteered, passes.run(Kind.FORWARD, token, cache, shift));
        return unsteered.rows(HIDDEN.name());
    }

    /** The unsteered model's, for the next token. */
    float[][] logProbabilities() {
        try (Tensors prediction = passes.run(Kind.PREDICT, unsteered)) {
            return prediction.rows(LOG_PROBABILITIES.name());
        }
    }

    /** Shifts the cache against a gradient of the hidden states last returned, and returns the states that this gives. */
    float[][] descend(float[][] gradients, float length) {
        float[][] paired = gradients.length % 2 == 0 ? gradients : ArrayUtils.add(gradients, gradients[0]);
        try (var given = new Tensors().with(HIDDEN_GRADIENT.name(), paired)) {
            given.with(STEP.name(), new float[] {length}, 1);
            shift = replace(shift, passes.run(Kind.BACKWARD, given, shifted ? steered : unsteered, cache, shift));
        }
        steered = replace(steered, passes.run(Kind.FORWARD, token, cache, shift));
        shifted = true;
        return steered.rows(HIDDEN.name());
    }

    /** Moves the newest token into the cache, as it was before any steering. */
    void advance() {
        cache = replace(cache, passes.run(Kind.APPEND, cache, unsteered));
        position++;
    }

    /** Goes on with these texts of the batch, of which one may be named several times. */
    void choose(int[] texts) {
        try (var chosen = new Tensors().with(CHOSEN.name(), paired(texts))) {
            cache = replace(cache, passes.run(Kind.CHOOSE, cache, chosen));
        }
    }

    /** A part of the present shift, with a row for each text. */
    float[][] shiftOf(DecoderValue part, int layer) {
        return shift.rows(part.of(layer));
    }

    private static int[] paired(int[] values) {
        return values.length % 2 == 0 ? values : ArrayUtils.add(values, values[0]);
    }

    private float[][] embed(int[] tokens) {
        var place = new float[decoder.width()];
        decoder.positions().readRow(position, place);
        var rows = new float[tokens.length][place.length];
        for (int text = 0; text < tokens.length; text++) {
            decoder.words().readRow(tokens[text], rows[text]);
            Vectors.add(rows[text], place, 1);
        }
        return rows;
    }

    private void addEmpty(Tensors tensors, List<DecoderValue> values, int texts, int width) {
        for (int layer = 0; layer < decoder.layers().size(); layer++) {
            for (DecoderValue value : values) {
                tensors.with(value.of(layer), new float[0], texts, decoder.heads(), 0, width);
            }
        }
    }

    private static Tensors replace(Tensors old, Tensors next) {
        old.close();
        return next;
    }

    @Override
    public void close() {
        List.of(cache, token, unsteered, shift, steered).forEach(Tensors::close);
    }
}
