package org.tidewatch.scorer.custom;

import static org.tidewatch.scorer.custom.CustomSignal.require;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.Digests;

/** How a {@link CustomSignal} gets from a text to a score for each label. */
public sealed interface Method extends Serializable {
    /** How many it scores. */
    int labels();

    /** Changes with anything here that moves a score. Where a model is kept does not. */
    String digest();

    /**
     * Weights on the sentence embedding, of length 1. Trained heads, dictionaries, axes and labels by their embedded
     * descriptions are all this.
     *
     * @param weights a row for each label, as long as an embedding
     */
    record Linear(EncoderId encoder, List<List<Float>> weights, List<Float> biases) implements Method {
        public static final String KIND = "linear";

        public Linear {
            weights = weights.stream().map(List::copyOf).toList();
            biases = List.copyOf(biases);
            require(
                    weights.size() == biases.size()
                            && weights.stream().map(List::size).distinct().count() == 1,
                    "Each label needs a bias and a row of weights, and the rows must be equally long");
            require(
                    Stream.concat(biases.stream(), weights.stream().flatMap(List::stream))
                            .allMatch(Float::isFinite),
                    "Every weight and bias must be a finite number");
        }

        public static Linear of(EncoderId encoder, float[][] weights, float[] biases) {
            return new Linear(encoder, Arrays.stream(weights).map(Linear::boxed).toList(), boxed(biases));
        }

        @Override
        public int labels() {
            return biases.size();
        }

        /** Of the bits, as Java's versions print some floats differently. */
        @Override
        public String digest() {
            int[] bits = Stream.concat(biases.stream(), weights.stream().flatMap(List::stream))
                    .mapToInt(Float::floatToIntBits)
                    .toArray();
            return Digests.shortId(KIND, encoder.checksum(), Arrays.toString(bits));
        }

        private static List<Float> boxed(float[] values) {
            return IntStream.range(0, values.length).mapToObj(i -> values[i]).toList();
        }
    }

    /**
     * A model that is asked about each post, which is slow.
     *
     * @param kind {@link #ENTAILMENT} or {@link #CHAT}
     * @param prompts for each label, its hypothesis or its description
     * @param options whatever else the kind needs. Never a secret: files are shared, and kept with a replay
     */
    record Asked(String kind, String model, List<String> prompts, Map<String, String> options) implements Method {
        public static final String ENTAILMENT = "entailment";
        public static final String CHAT = "chat";

        /** An option of entailment: the exclusive label that a post gets when it implies no other. */
        public static final String REST = "rest";

        public Asked {
            prompts = List.copyOf(prompts);
            options = Collections.unmodifiableMap(new TreeMap<>(options));
            require(
                    kind.equals(ENTAILMENT) || kind.equals(CHAT),
                    "The method's kind must be linear, entailment or chat, not '%s'",
                    kind);
            require(!model.isBlank() && prompts.stream().noneMatch(String::isBlank), "A model or a prompt is blank");
        }

        @Override
        public int labels() {
            return prompts.size();
        }

        @Override
        public String digest() {
            return Digests.shortId(kind, String.join("\0", prompts), options.toString());
        }
    }
}
