package org.tidewatch.scorer.steering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tidewatch.scorer.graph.DecoderValue.GRADIENT_LENGTH;
import static org.tidewatch.scorer.graph.DecoderValue.KEY_DIRECTIONS;
import static org.tidewatch.scorer.graph.DecoderValue.KEY_PLACES;
import static org.tidewatch.scorer.graph.DecoderValue.VALUE_DIRECTIONS;
import static org.tidewatch.scorer.graph.DecoderValue.VALUE_PLACES;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.scorer.Checkpoints;
import org.tidewatch.scorer.engine.DecoderSource;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.graph.DecoderValue;
import org.tidewatch.scorer.model.Decoder;

/** Compares steering with PyTorch's autograd, as {@code training/fixtures/steering_references.py} has saved it. */
@SuppressWarnings("ArrayRecordComponent") // Compared by AssertJ.
class GradientTest {
    private static final Path TINY = Checkpoints.tiny("gpt2");
    private static final int STEPS = 3;
    private static final int PAST = 3;

    record Reference(float[] weights, int[] bag, List<Text> texts) {}

    /** Gradients are by step and layer, for the keys and then the values. */
    record Text(
            String prompt, int[] tokens, float[] state, float[] unsteered, float[][][][] gradients, double[] fused) {}

    private static Reference reference;
    private static Decoder decoder;

    @BeforeAll
    static void readReference() throws IOException {
        reference = Json.read(Files.readAllBytes(TINY.resolve("reference.json")), Reference.class);
        decoder = DecoderSource.read(TINY.toString(), Checkpoints.access()).decoder();
    }

    @Test
    void everyStepHasAutogradsGradientInEveryLayer() {
        List<Text> ours = steer(false);

        for (int text = 0; text < ours.size(); text++) {
            Text got = ours.get(text);
            Text wanted = reference.texts().get(text);
            assertThat(got.state()).containsExactly(wanted.state(), within(1e-4f));
            assertThat(got.unsteered()).containsExactly(wanted.unsteered(), within(1e-4f));
            assertThat(flat(got.gradients())).containsExactly(flat(wanted.gradients()), within(1e-4f));
            assertThat(got.fused()).containsExactly(wanted.fused(), within(1e-4));
        }
    }

    @Test
    void int8PointsTheSameWay() {
        List<Text> ours = steer(true);

        for (int text = 0; text < ours.size(); text++) {
            float[] got = flat(ours.get(text).gradients());
            float[] wanted = flat(reference.texts().get(text).gradients());
            assertThat(Vectors.dot(got, wanted) / Math.sqrt(Vectors.dot(got, got) * Vectors.dot(wanted, wanted)))
                    .isBetween(0.98, 0.999999);
            assertThat(ours.get(text).unsteered())
                    .containsExactly(reference.texts().get(text).unsteered(), within(0.2f));
        }
    }

    /** Both texts in one batch, with the whole vocabulary as their shortlist. */
    private static List<Text> steer(boolean inBytes) {
        List<Attribute> attributes =
                List.of(new Attribute.Layer(reference.weights(), -0.5), new Attribute.Bag(reference.bag(), 1));
        int[] all = IntStream.range(0, decoder.words().rows()).toArray();
        var guidance = new Guidance(attributes, STEPS, 0.3, 2, 0.9, all.length, all.length);
        List<Text> texts = reference.texts();
        try (var workers = new Workers(1);
                var passes = new Passes(decoder);
                var context = new Context(passes, texts.size())) {
            passes.load(inBytes, workers);
            float[][] unsteered = context.read(new int[texts.size()]);
            for (int place = 0; place < PAST; place++) {
                context.advance();
                unsteered = context.read(
                        new int[] {texts.get(0).tokens()[place], texts.get(1).tokens()[place]});
            }
            var choices = new NextToken[texts.size()];
            for (int text = 0; text < choices.length; text++) {
                choices[text] = new NextToken(guidance, decoder.predictions(), all, token -> false, unsteered[text]);
            }
            var gradients = new float[texts.size()][STEPS][decoder.layers().size()][][];
            float[][] states = unsteered;
            for (int step = 0; step < STEPS; step++) {
                float length = guidance.lengthOf(step);
                states = context.descend(
                        new float[][] {choices[0].gradientAt(states[0]), choices[1].gradientAt(states[1])}, length);
                for (int text = 0; text < choices.length; text++) {
                    for (int layer = 0; layer < decoder.layers().size(); layer++) {
                        float scale = -context.shiftOf(GRADIENT_LENGTH, layer)[text][0] / length;
                        gradients[text][step][layer] = new float[][] {
                            lastStep(context, KEY_PLACES, KEY_DIRECTIONS, layer, text, scale),
                            lastStep(context, VALUE_PLACES, VALUE_DIRECTIONS, layer, text, scale)
                        };
                    }
                }
            }
            float[][] before = unsteered;
            float[][] after = states;
            return IntStream.range(0, texts.size())
                    .mapToObj(text -> new Text(
                            "",
                            all,
                            before[text],
                            context.logProbabilities()[text],
                            gradients[text],
                            choices[text].fusedAt(after[text])))
                    .toList();
        }
    }

    /** The newest row of the shift, multiplied out. */
    private static float[] lastStep(
            Context context, DecoderValue placeRows, DecoderValue directionRows, int layer, int text, float scale) {
        float[] places = context.shiftOf(placeRows, layer)[text];
        float[] directions = context.shiftOf(directionRows, layer)[text];
        int width = decoder.headWidth();
        int steps = directions.length / decoder.width();
        var product = new float[PAST * decoder.width()];
        for (int i = 0; i < product.length; i++) {
            int row = (i / (PAST * width) + 1) * steps - 1;
            product[i] = scale * places[row * PAST + i / width % PAST] * directions[row * width + i % width];
        }
        return product;
    }

    private static float[] flat(float[][][][] gradients) {
        int length = gradients[0][0][0].length;
        var flat = FloatBuffer.allocate(STEPS * decoder.layers().size() * 2 * length);
        Arrays.stream(gradients).flatMap(Arrays::stream).flatMap(Arrays::stream).forEach(flat::put);
        return flat.array();
    }
}
