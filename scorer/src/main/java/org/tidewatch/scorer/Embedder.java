package org.tidewatch.scorer;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.tidewatch.core.Digests;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.calibration.Int8Error;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.engine.LoadedModel;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.engine.NativeLibraries;
import org.tidewatch.scorer.engine.PreparedFiles;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.model.Activations;
import org.tidewatch.scorer.routing.CustomRoute;
import org.tidewatch.scorer.routing.CustomRoutes;
import org.tidewatch.scorer.routing.ScoringPlan;

/** Texts to sentence embeddings, from any encoder. Safe to call from several threads at once. */
public final class Embedder implements AutoCloseable {
    private final ModelSpec spec;
    private final ScorerSettings settings;
    private final LoadedModel model;
    private final Workers workers;
    private final EncoderId id;
    private final String fingerprint;
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * Fetches, calibrates and loads an encoder.
     *
     * @param encoder {@code bundled}, the name of a bundled model, a folder or a Hub id. Of a classifier, the mean of its tokens' states is taken.
     * @param settings give the precision, the device and the threads
     */
    public Embedder(String encoder, ScorerSettings settings, ModelAccess access) {
        NativeLibraries.preload();
        var chooser = new PrecisionChooser(settings.precision(), settings.device(), settings.threads(), access);
        ModelSource source = ModelSource.read(encoder, Purpose.EMBEDDINGS, access);
        this.settings = settings;
        spec = specOf(source, chooser);
        id = source.encoderId();
        fingerprint = Digests.shortId(spec.digest(), EncoderGraph.VERSION + " " + settings.device());
        model = spec.load(new Processor(settings.device(), 0));
        workers = new Workers(settings.threads());
    }

    /** Those that a bundled encoder reads. Nothing is known of another's, so it is taken to read all. */
    public static List<String> languagesOf(String encoder) {
        String name = ModelChoice.resolve(encoder);
        return ModelChoice.INCLUDED.contains(name)
                ? PreparedFiles.bundled(name)
                        .require(ModelFolder.CONFIG)
                        .json()
                        .object("tidewatch")
                        .texts("languages")
                : List.of(CustomSignal.ANY_LANGUAGE);
    }

    /** A vector of length 1 for each text, independent of the other texts. */
    public float[][] embed(List<String> texts) {
        float[][] rows = model.run(texts, workers);
        Arrays.setAll(rows, i -> Activations.unit(rows[i], 0));
        return rows;
    }

    /** Hands the loaded encoder over to a scorer of one signal that was fitted to it. This is then closed. */
    public Scorer intoScorerOf(CustomSignal signal) {
        if (!(signal.method() instanceof Method.Linear linear
                && linear.encoder().checksum().equals(id.checksum()))) {
            throw new IllegalArgumentException(signal.name() + " was not fitted to " + id.name());
        }
        CustomRoute route = CustomRoutes.embedded(signal, spec, 0, settings.device());
        if (!closed.compareAndSet(false, true)) {
            throw new IllegalStateException("The encoder is closed");
        }
        workers.close();
        var plan = new ScoringPlan(List.of(spec), List.of(), List.of(route), Map.of(), List.of(), "", null);
        return new OnnxScorer(plan, List.of(model), Map.of(), settings.threads());
    }

    /** What a signal that is fitted to these embeddings must name. */
    public EncoderId id() {
        return id;
    }

    /** A name to cite: a Hub id has its commit. */
    public String name() {
        return id.name();
    }

    /** Changes whenever an embedding could. */
    public String fingerprint() {
        return fingerprint;
    }

    public static ModelSpec specOf(ModelSource source, PrecisionChooser chooser) {
        return chooser.fit(
                ModelSpec.inFp32(
                        source, source.checkpoint().tokenizer().settings().preprocessing()),
                Int8Error.OF_EMBEDDINGS);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            workers.close();
            model.close();
        }
    }
}
