package org.tidewatch.scorer.asked;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Tensor;
import org.tidewatch.scorer.weights.Weights;

/** Joins a post with each of some fixed sentences, as a model of sentence pairs read them in training. */
final class PairLayout {
    /** These put two separators between the sentences; the others put one. */
    private static final Set<String> LIKE_ROBERTA = Set.of("roberta", "xlm-roberta", "camembert", "bart");

    private static final Set<String> WITH_NO_TOKEN_TYPES = Set.of("distilbert", "deberta-v2");

    private final Checkpoint checkpoint;
    private final List<long[]> endings;
    /** The graph knows one token type. So the sentences' words get copies after the vocabulary, with the second. */
    private final long[] copied;

    /** @param sentences their tokens, with the opening and the closing one */
    PairLayout(Checkpoint checkpoint, List<long[]> sentences) {
        this.checkpoint = checkpoint;
        int most = checkpoint.maxTokens() / 2;
        if (sentences.stream().anyMatch(tokens -> tokens.length > most)) {
            throw checkpoint.folder().problem("a label's description may have at most " + most + " tokens");
        }
        boolean twoSeparators = LIKE_ROBERTA.contains(checkpoint.modelType());
        List<long[]> plain =
                sentences.stream().map(tokens -> ending(tokens, twoSeparators)).toList();
        if (twoSeparators || WITH_NO_TOKEN_TYPES.contains(checkpoint.modelType())) {
            copied = new long[0];
            endings = plain;
        } else if (checkpoint.network() instanceof Network.Layers layers) {
            long[] used = plain.stream()
                    .flatMapToLong(LongStream::of)
                    .distinct()
                    .sorted()
                    .toArray();
            long first = layers.encoder().words().rows();
            copied = used;
            endings = plain.stream()
                    .map(ids -> LongStream.of(ids)
                            .map(id -> first + Arrays.binarySearch(used, id))
                            .toArray())
                    .toList();
        } else {
            throw checkpoint
                    .folder()
                    .problem("an exported '%s' cannot read pairs of sentences; use a model with safetensors weights"
                            .formatted(checkpoint.modelType()));
        }
    }

    private static long[] ending(long[] tokens, boolean twoSeparators) {
        long[] ending = Arrays.copyOfRange(tokens, twoSeparators ? 0 : 1, tokens.length);
        if (twoSeparators) {
            ending[0] = tokens[tokens.length - 1];
        }
        return ending;
    }

    /** The checkpoint's network, made to read the joined tokens. */
    Network adapt(Network network) {
        return copied.length > 0 && network instanceof Network.Layers layers
                ? new Network.Layers(withCopies(layers.encoder()), layers.readouts())
                : network;
    }

    private Encoder withCopies(Encoder encoder) {
        int width = encoder.width();
        float[] types = Weights.in(checkpoint.folder())
                .orElseThrow()
                .matrix("embeddings.token_type_embeddings.weight", 2, width)
                .values();
        Tensor words = encoder.words();
        Tensor more = Tensor.computed(words.rows() + copied.length, width, (row, into) -> {
            boolean isCopy = row >= words.rows();
            words.readRow(isCopy ? (int) copied[row - words.rows()] : row, into);
            for (int i = 0; isCopy && i < width; i++) {
                into[i] += types[width + i] - types[i];
            }
        });
        return new Encoder(
                more,
                encoder.positions(),
                encoder.embeddingNorm(),
                encoder.layers(),
                encoder.attentionHeads(),
                encoder.activation(),
                encoder.pooling(),
                encoder.pooler());
    }

    /** A pair for each sentence. A post that is too long loses its end, but not its separator. */
    List<long[]> pairsOf(long[] post) {
        return endings.stream()
                .map(ending -> {
                    int kept = Math.min(post.length, checkpoint.maxTokens() - ending.length);
                    long[] pair = Arrays.copyOf(post, kept + ending.length);
                    pair[kept - 1] = post[post.length - 1];
                    System.arraycopy(ending, 0, pair, kept, ending.length);
                    return pair;
                })
                .toList();
    }
}
