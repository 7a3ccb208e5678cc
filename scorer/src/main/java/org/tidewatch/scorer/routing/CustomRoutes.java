package org.tidewatch.scorer.routing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.asked.AskedScorer;
import org.tidewatch.scorer.asked.AskedScorers;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.graph.EncoderGraph;

/** Adds custom signals to a scoring plan. Those with one encoder share a pass, with the built-in tasks if it is theirs. */
public final class CustomRoutes {
    private final PrecisionChooser chooser;
    private final List<ModelSpec> models;
    private final Function<String, ModelSource> scoringSources;
    private final Map<String, Integer> placeByChecksum = new HashMap<>();

    /** @param models those of the built-in tasks, already fitted. Other encoders are added to them */
    CustomRoutes(PrecisionChooser chooser, List<ModelSpec> models, Function<String, ModelSource> scoringSources) {
        this.chooser = chooser;
        this.models = models;
        this.scoringSources = scoringSources;
    }

    static boolean needsEmbeddingOf(String model, List<CustomSignal> signals) {
        return signals.stream()
                .anyMatch(signal -> signal.method() instanceof Method.Linear linear
                        && linear.encoder().name().equals(model));
    }

    CustomRoute route(CustomSignal signal) {
        if (signal.method() instanceof Method.Asked asked) {
            AskedScorer.Ready asking = AskedScorers.prepare(signal, asked, chooser);
            return CustomRoute.of(signal.withMethod(asking.pinned()), asking.digest(), null, asking);
        }
        var linear = (Method.Linear) signal.method();
        int place =
                placeByChecksum.computeIfAbsent(linear.encoder().checksum(), unused -> add(signal, linear.encoder()));
        return embedded(signal, models.get(place), place, chooser.device());
    }

    /** For a linear signal that was fitted to this model, which has this place in its scoring plan. */
    public static CustomRoute embedded(CustomSignal signal, ModelSpec model, int place, Device device) {
        var linear = (Method.Linear) signal.method();
        var map = new LinearMap(linear, signal.output());
        if (model.network() instanceof Network.Layers layers) {
            requireWidth(signal, map, layers.embeddingWidth());
        }
        return CustomRoute.of(
                signal.withMethod(new Method.Linear(model.source().encoderId(), linear.weights(), linear.biases())),
                Digests.shortId(model.digest(), EncoderGraph.VERSION + " " + device),
                new CustomRoute.Embedded(place, firstOf(model), map),
                null);
    }

    public static void requireWidth(CustomSignal signal, LinearMap map, int width) {
        if (map.width() != width) {
            throw new TidewatchException("The signal %s has %d weights for a label, and its encoder gives %d numbers."
                    .formatted(signal.name(), map.width(), width));
        }
    }

    private int add(CustomSignal signal, EncoderId encoder) {
        ModelSource source = sourceOf(signal, encoder.name());
        if (!source.encoderId().checksum().equals(encoder.checksum())) {
            String remake = signal.origin().remake().replaceAll("\\p{Cc}", " ");
            throw new TidewatchException(("The signal %s was made for other weights than the encoder '%s' now has,"
                            + " so its scores would mean nothing. Make it again%s")
                    .formatted(
                            signal.name(), encoder.name(), remake.isEmpty() ? "." : ". Its file suggests: " + remake));
        }
        return placeOf(source);
    }

    /** For a bundled encoder. */
    EmbeddingRoute embeddings(String encoder) {
        int place = placeOf(scoringSources.apply(encoder));
        ModelSpec model = models.get(place);
        return new EmbeddingRoute(
                encoder,
                place,
                firstOf(model),
                ((Network.Layers) model.network()).embeddingWidth(),
                Embedder.languagesOf(encoder));
    }

    /** In a model's row, the embedding follows the outputs of its heads. */
    private static int firstOf(ModelSpec model) {
        return model.source().checkpoint().classifiers().stream()
                .mapToInt(classifier -> classifier.outputs().size())
                .sum();
    }

    private int placeOf(ModelSource source) {
        ModelSpec model = Embedder.specOf(source, chooser);
        if (!models.contains(model)) {
            models.add(model);
        }
        return models.indexOf(model);
    }

    private ModelSource sourceOf(CustomSignal signal, String encoder) {
        try {
            return ModelChoice.INCLUDED.contains(encoder)
                    ? scoringSources.apply(encoder)
                    : ModelSource.read(encoder, Purpose.EMBEDDINGS, chooser.access());
        } catch (TidewatchException e) {
            throw new TidewatchException(
                    "The signal %s needs the encoder that its file names under \"encoder\". %s"
                            .formatted(signal.name(), e.getMessage()),
                    e);
        }
    }
}
