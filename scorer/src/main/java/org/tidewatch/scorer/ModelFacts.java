package org.tidewatch.scorer;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.engine.DecoderSource;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.hub.Snapshot;
import org.tidewatch.scorer.model.Decoder;
import org.tidewatch.scorer.weights.Weights;

/**
 * What a model's own files say.
 *
 * @param name one to cite: a Hub id has its commit
 * @param outputs none for a plain encoder
 * @param checksums the SHA-256 of each file, by name
 */
public record ModelFacts(
        String name, String architecture, int maxTokens, List<String> outputs, Map<String, String> checksums) {

    /** Fetches whatever the model lacks, for scores and for embeddings. */
    public static ModelFacts of(String model, ModelAccess access) {
        return DecoderSource.find(model, access).map(ModelFacts::of).orElseGet(() -> ofEncoder(model, access));
    }

    private static ModelFacts of(DecoderSource source) {
        Decoder decoder = source.decoder();
        return new ModelFacts(
                source.name(),
                "gpt2, %d layers of width %d".formatted(decoder.layers().size(), decoder.width()),
                decoder.positions().rows(),
                List.of("the next token"),
                source.checksums());
    }

    private static ModelFacts ofEncoder(String model, ModelAccess access) {
        ModelSource source = ModelSource.read(model, Purpose.SCORES, access);
        if (source.checkpoint().classifiers().isEmpty()) {
            source = ModelSource.read(source.name(), Purpose.EMBEDDINGS, access);
        }
        Checkpoint checkpoint = source.checkpoint();
        checkpoint.fetchForEmbeddings();
        String shape = checkpoint.network() instanceof Network.Layers layers
                ? "%d layers of width %d"
                        .formatted(
                                layers.encoder().layers().size(),
                                layers.encoder().width())
                : "exported to ONNX";
        return new ModelFacts(
                source.name(),
                checkpoint.modelType() + ", " + shape,
                checkpoint.maxTokens(),
                checkpoint.classifiers().stream()
                        .flatMap(classifier -> classifier.outputs().stream())
                        .toList(),
                source.checksums());
    }

    /** Whether its weights are in the cache. */
    public static boolean isFetched(Entry entry, ModelAccess access) {
        return Snapshot.cached(entry.id(), entry.revision(), access.hub()).stream()
                .flatMap(folder -> Weights.FILES.stream().map(folder::resolve))
                .anyMatch(Files::exists);
    }
}
