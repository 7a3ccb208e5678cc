package org.tidewatch.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.scorer.MaskedAttention;
import org.tidewatch.scorer.PlainEncoder;
import org.tidewatch.scorer.RandomEncoder;
import org.tidewatch.scorer.calibration.InputRanges;
import org.tidewatch.scorer.graph.Arithmetic;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.graph.GraphFiles;
import org.tidewatch.scorer.graph.Input;
import org.tidewatch.scorer.graph.Layout;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Activation;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Encoder.Pooling;

class EncoderGraphTest {
    private final RandomEncoder random = new RandomEncoder();
    private final List<long[]> posts = random.posts();

    @AutoClose
    private final Workers workers = new Workers(2);

    @ParameterizedTest
    @CsvSource({
        "FP32, FIRST, 1e-4",
        "FP32, MEAN, 1e-4",
        "INT8, FIRST, 0.25",
        "INT8, MEAN, 0.25",
        "INT8_AND_FP32, FIRST, 0.25"
    })
    void graphComputesTheEncoderWhateverTheBatch(Arithmetic arithmetic, Pooling pooling, double tolerance) {
        Encoder encoder = calibrated(random.encoder(Activation.RELU, pooling));

        try (Session session = new Session(
                EncoderGraph.build(encoder, arithmetic, Processor.CPU.layout(), List.of()), Processor.CPU)) {
            float[][] rows = rowsOf(session);

            for (int post = 0; post < rows.length; post++) {
                assertClose(rows[post], new PlainEncoder(encoder).pooled(posts.get(post)), tolerance);
                assertThat(session.run(new long[][] {posts.get(post)})).isEqualTo(FloatBuffer.wrap(rows[post]));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"FP32, FIRST, 1e-4", "FP32, MEAN, 1e-4", "FP16, FIRST, 0.02", "FP16, MEAN, 0.02"})
    void packedGraphComputesTheEncoderOnPostsOfMixedLengths(Arithmetic arithmetic, Pooling pooling, double tolerance)
            throws IOException {
        Encoder encoder = random.encoder(Activation.RELU, pooling);
        long[][] batch = posts.subList(0, 12).toArray(long[][]::new);
        GraphFiles packed = EncoderGraph.build(encoder, arithmetic, Layout.PACKED, List.of());

        try (var session = new Session(MaskedAttention.substitute(packed, batch), Processor.CPU)) {
            FloatBuffer output = session.run(batch);

            var row = new float[encoder.width()];
            for (long[] post : batch) {
                output.get(row);
                assertClose(row, new PlainEncoder(encoder).pooled(post), tolerance);
            }
        }
    }

    @Test
    void packedGraphFitsTheSchemasAndLeavesNoFilesWhenItCannotLoad() {
        Encoder encoder = random.encoder(Activation.GELU, Pooling.FIRST);
        GraphFiles packed = EncoderGraph.build(encoder, Arithmetic.FP32, Layout.PACKED, List.of());

        assertThatThrownBy(() -> new Session(packed, Processor.CPU))
                .hasMessageMatching("(?s).*NOT_IMPLEMENTED.*PackedMultiHeadAttention.*");
        assertThat(packed.model().getParent()).doesNotExist();
    }

    @Test
    void cellsListTheTokensAndThenThePadding() {
        long[][] batch = {{7}, {7, 7, 7}, {7, 7}};

        assertThat(Input.CELLS.values(batch)).containsExactly(0, 3, 4, 5, 6, 7, 1, 2, 8);
    }

    @Test
    void readoutsFollowOneAnotherInPlaceOfTheState() {
        Encoder encoder = random.encoder(Activation.RELU, Pooling.FIRST);
        List<Linear> readouts = List.of(random.linear(5, encoder.width()), random.linear(3, encoder.width()));

        try (Session session = new Session(
                EncoderGraph.build(encoder, Arithmetic.FP32, Processor.CPU.layout(), readouts), Processor.CPU)) {
            double[] state = new PlainEncoder(encoder).pooled(posts.get(1));

            double[] expected = readouts.stream()
                    .flatMapToDouble(readout -> Arrays.stream(PlainEncoder.apply(readout, state)))
                    .toArray();
            assertClose(rowsOf(session)[1], expected, 1e-4);
        }
    }

    @Test
    void inputRangeIsEachChannelsGreatestMagnitude() {
        Encoder encoder = calibrated(random.encoder(Activation.RELU, Pooling.FIRST));

        double[] expected = IntStream.range(0, encoder.width())
                .mapToDouble(channel -> posts.stream()
                        .flatMap(post -> Arrays.stream(new PlainEncoder(encoder).embed(post)))
                        .mapToDouble(state -> Math.abs(state[channel]))
                        .max()
                        .orElseThrow())
                .toArray();
        assertClose(encoder.layers().get(0).key().inputRange().values(), expected, 1e-4);
    }

    private Encoder calibrated(Encoder encoder) {
        return InputRanges.apply(encoder, InputRanges.measure(encoder, posts, workers));
    }

    private float[][] rowsOf(Session session) {
        var rows = new float[posts.size()][];
        List<Integer> numbers = IntStream.range(0, rows.length).boxed().toList();
        session.forEach(numbers, posts::get, workers, (post, row) -> rows[post] = row);
        return rows;
    }

    private static void assertClose(float[] actual, double[] expected, double tolerance) {
        assertThat(IntStream.range(0, actual.length).mapToDouble(i -> actual[i]).toArray())
                .containsExactly(expected, within(tolerance));
    }
}
