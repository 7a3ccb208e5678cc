package org.tidewatch.scorer.image;

import java.nio.file.Path;
import java.util.List;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.engine.ImageGraph;
import org.tidewatch.scorer.files.JsonObject;

/** Images to embeddings, on the CPU. Safe to call from several threads at once. */
public final class ImageEncoder implements AutoCloseable {
    private static final int USUAL_SIDE = 224;
    private static final int MAX_SIDE = 2_048;
    // ImageNet's, which most encoders were trained with.
    private static final List<Float> USUAL_MEANS = List.of(0.485f, 0.456f, 0.406f);
    private static final List<Float> USUAL_DEVIATIONS = List.of(0.229f, 0.224f, 0.225f);

    private final ImageGraph graph;
    private final int side;
    private final List<Float> means;
    private final List<Float> deviations;

    /** Loads an ONNX file, or a folder or Hub id that has one. A {@code preprocessor_config.json} is followed. */
    public ImageEncoder(String model, ModelAccess access) {
        graph = new ImageGraph(model, access);
        try {
            JsonObject config = graph.preprocessing();
            boolean normalised = config.flag("do_normalize", true);
            side = graph.side().orElseGet(() -> sideIn(config));
            means = normalised ? channelsOf(config, "image_mean", USUAL_MEANS) : List.of(0f, 0f, 0f);
            deviations = normalised ? channelsOf(config, "image_std", USUAL_DEVIATIONS) : List.of(1f, 1f, 1f);
            if (side > MAX_SIDE) {
                throw config.problem().apply("asks for images of over " + MAX_SIDE + " pixels a side");
            }
            // A model that cannot run fails now, before any other work.
            graph.run(new float[Pixels.CHANNELS * side * side], side);
        } catch (RuntimeException e) {
            graph.close();
            throw e;
        }
    }

    /** The embedding of the image's middle square. */
    public float[] embed(Path image) throws UnreadableImage {
        float[] pixels = Pixels.of(image, side);
        for (int channel = 0, at = 0; channel < Pixels.CHANNELS; channel++) {
            float mean = means.get(channel);
            float deviation = deviations.get(channel);
            for (int end = at + side * side; at < end; at++) {
                pixels[at] = (pixels[at] - mean) / deviation;
            }
        }
        return graph.run(pixels, side);
    }

    @Override
    public void close() {
        graph.close();
    }

    private static int sideIn(JsonObject config) {
        String field = config.has("crop_size") ? "crop_size" : "size";
        if (!config.has(field)) {
            return USUAL_SIDE;
        }
        if (!config.node().get(field).isObject()) {
            return config.positive(field);
        }
        JsonObject size = config.object(field);
        return size.positive(size.has("height") ? "height" : "shortest_edge");
    }

    private static List<Float> channelsOf(JsonObject config, String field, List<Float> usual) {
        List<Float> values = config.has(field) ? config.numbers(field) : usual;
        if (values.size() != Pixels.CHANNELS) {
            throw config.problem().apply("needs three numbers in \"" + field + "\"");
        }
        return values;
    }
}
