package org.tidewatch.scorer.calibration;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.engine.LoadedModel;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Tokenizer;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.graph.Arithmetic;
import org.tidewatch.scorer.graph.EncoderGraph;

/** Chooses a model's arithmetic. For int8 it measures the ranges that the model lacks, and then the damage. */
public record PrecisionChooser(Precision precision, Device device, int threads, ModelAccess access) {
    public PrecisionChooser {
        if (device == Device.CUDA && precision == Precision.INT8) {
            throw new TidewatchException(
                    "int8 runs only on a CPU. On CUDA use " + new Setting("precision") + " fp16 or fp32.");
        }
    }

    public ModelSpec fit(ModelSpec exact, Int8Error error) {
        if (!(exact.network() instanceof Network.Layers layers)) {
            // Only running it shows whether an exported graph is whole, and takes and gives what it should.
            recall("trial", exact, "", float[][].class, () -> run(exact, CalibrationTexts.FOR_CHECKING.subList(0, 2)));
            return exact;
        }
        if (precision == Precision.FP32) {
            return exact;
        }
        if (precision == Precision.FP16 || device == Device.CUDA) {
            return exact.in(Arithmetic.FP16, layers);
        }
        ModelSpec int8 = exact.in(Arithmetic.INT8, layers.encoder().calibrated() ? layers : calibrated(exact, layers));
        // The bundled model is checked when it is built.
        if (exact.source().bundled()) {
            return int8;
        }
        Supplier<float[][]> wanted =
                () -> recall("probes", exact, "", float[][].class, () -> run(exact, CalibrationTexts.FOR_CHECKING));
        double found = errorOf(int8, wanted, error);
        if (found <= error.limit()) {
            return int8;
        }
        if (precision == Precision.INT8) {
            report(int8, found, error, "It runs in int8 all the same, as asked.");
            return int8;
        }
        ModelSpec mixed = int8.in(Arithmetic.INT8_AND_FP32, int8.network());
        double left = errorOf(mixed, wanted, error);
        boolean enough = left <= error.limit();
        report(
                int8,
                found,
                error,
                String.format(
                        Locale.ROOT,
                        "With two products of each layer in fp32 that is %.1f%%, so it runs %s, which is slower.",
                        100 * left,
                        enough ? "that way" : "in fp32"));
        return enough ? mixed : exact;
    }

    private double errorOf(ModelSpec rounded, Supplier<float[][]> wanted, Int8Error error) {
        return recall(
                "int8",
                rounded,
                error.parts().toString(),
                Double.class,
                () -> error.between(wanted.get(), run(rounded, CalibrationTexts.FOR_CHECKING)));
    }

    private void report(ModelSpec model, double found, Int8Error error, String outcome) {
        access.notices()
                .accept(String.format(
                        Locale.ROOT,
                        "%s: int8 moves its outputs by %.1f%% of their spread on probe texts, and the limit is %.0f%%. %s",
                        model.source().name(),
                        100 * found,
                        100 * error.limit(),
                        outcome));
    }

    /** A result that depends only on a model as it runs and on the given detail, worked out once on this computer. */
    public <T> T recall(String kind, ModelSpec spec, String detail, Class<T> type, Supplier<T> work) {
        String key =
                Digests.shortId(spec.digest(), String.valueOf(EncoderGraph.VERSION), CalibrationTexts.DIGEST, detail);
        return access.findings().recall(kind + "-" + key, type, work);
    }

    public float[][] run(ModelSpec spec, List<String> texts) {
        try (LoadedModel model = spec.load(Processor.CPU);
                var workers = new Workers(threads)) {
            return model.run(texts, workers);
        }
    }

    private Network calibrated(ModelSpec exact, Network.Layers layers) {
        float[] ranges = recall("ranges", exact, "", float[].class, () -> {
            access.notices().accept("Calibrating " + exact.source().name() + " for int8, which is done once");
            try (var tokenizer = new Tokenizer(exact.source().checkpoint(), exact.preprocessing());
                    var workers = new Workers(threads)) {
                List<long[]> posts = CalibrationTexts.FOR_RANGES.stream()
                        .map(tokenizer::encode)
                        .toList();
                return InputRanges.measure(layers.encoder(), posts, workers);
            }
        });
        return new Network.Layers(InputRanges.apply(layers.encoder(), ranges), layers.readouts());
    }
}
