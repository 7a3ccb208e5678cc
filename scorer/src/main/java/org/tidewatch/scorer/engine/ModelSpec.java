package org.tidewatch.scorer.engine;

import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.tidewatch.core.Digests;
import org.tidewatch.scorer.calibration.CalibrationTexts;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.graph.Arithmetic;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.graph.GraphFiles;
import org.tidewatch.scorer.graph.Layout;
import org.tidewatch.scorer.text.Preprocessing;

/**
 * A model as it is to run. It holds no native memory.
 *
 * @param network the source's, with any input ranges that had to be measured
 */
public record ModelSpec(ModelSource source, Preprocessing preprocessing, Network network, Arithmetic arithmetic) {
    public static ModelSpec inFp32(ModelSource source, Preprocessing preprocessing) {
        return new ModelSpec(source, preprocessing, source.checkpoint().network(), Arithmetic.FP32);
    }

    public ModelSpec in(Arithmetic newArithmetic, Network newNetwork) {
        return new ModelSpec(source, preprocessing, newNetwork, newArithmetic);
    }

    public LoadedModel load(Processor processor) {
        return new LoadedModel(this, processor);
    }

    GraphFiles graphOf(Network.Layers layers, Layout layout) {
        Supplier<GraphFiles> build = () -> EncoderGraph.build(layers.encoder(), arithmetic, layout, layers.readouts());
        // The digest is the same whether or not an embedding follows the logits.
        String name = Digests.shortId(
                digest(), layout.name(), String.valueOf(layers.readouts().size()));
        return source.bundled() ? PreparedFiles.graph(name, build) : build.get();
    }

    /** Changes with anything that moves its rows, but for the graph's version and the device. */
    public String digest() {
        boolean measured = !Objects.equals(network, source.checkpoint().network());
        return Digests.shortId(
                source.checksums().toString(),
                source.checkpoint().classifiers().isEmpty() ? "embeddings" : "logits",
                preprocessing.name(),
                String.valueOf(source.checkpoint().maxTokens()),
                arithmetic.name(),
                measured ? CalibrationTexts.DIGEST : "");
    }

    public String precision() {
        return network instanceof Network.Onnx
                ? "as exported"
                : "in " + arithmetic.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
