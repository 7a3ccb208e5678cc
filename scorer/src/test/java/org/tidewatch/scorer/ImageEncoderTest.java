package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.tidewatch.scorer.image.ImageEncoder;
import org.tidewatch.scorer.image.UnreadableImage;

/** The graphs here give back their pixels, as a row or as a map. */
class ImageEncoderTest extends HubFixture {
    @Test
    void theMiddleSquareIsScaledAndNormalisedPlaneByPlane() throws IOException, UnreadableImage {
        Path model = graph(home.resolve("flat.onnx"), "Flatten", 1, 3, 2, 2);
        Files.writeString(
                home.resolve("preprocessor_config.json"), "{\"image_mean\":[0.5,0,0],\"image_std\":[0.5,1,0.25]}");
        // Green margins, then red on the left, and on the right blue above and nothing below.
        Path image = image(
                "a.png",
                BufferedImage.TYPE_INT_ARGB,
                10,
                6,
                (x, y) -> x < 2 || x > 7 ? 0xFF00FF00 : x < 5 ? 0xFFFF0000 : y < 3 ? 0xFF0000FF : 0);

        try (var encoder = new ImageEncoder(model.toString(), access())) {
            assertThat(encoder.embed(image))
                    .containsExactly(new float[] {1, -1, 1, 1, 0, 0, 0, 1, 0, 4, 0, 4}, within(1e-5f));
        }
    }

    @Test
    void aHubModelsMapIsAveragedAndGreyKeepsItsValue() throws IOException, UnreadableImage {
        Path folder = Files.createDirectories(home.resolve("model/onnx")).getParent();
        graph(folder.resolve("onnx/model.onnx"), "Identity", -1, 3, -1, -1);
        Files.writeString(folder.resolve("config.json"), "{}");
        Files.writeString(
                folder.resolve("preprocessor_config.json"), "{\"do_normalize\":false,\"size\":{\"shortest_edge\":7}}");
        hub.models.put("some/encoder", folder);
        var grey = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
        grey.getRaster().setSample(0, 0, 0, 51);
        ImageIO.write(grey, "png", home.resolve("grey.png").toFile());

        try (var encoder = new ImageEncoder("some/encoder", access())) {
            assertThat(encoder.embed(home.resolve("grey.png")))
                    .containsExactly(new float[] {0.2f, 0.2f, 0.2f}, within(1e-5f));
        }
    }

    @Test
    void aBrokenOrHugeImageIsRefusedWithItsCause() throws IOException {
        var random = new Random(1);
        byte[] jpeg =
                Files.readAllBytes(image("a.jpg", BufferedImage.TYPE_INT_RGB, 64, 64, (x, y) -> random.nextInt()));
        byte[] png = Files.readAllBytes(image("a.png", BufferedImage.TYPE_INT_RGB, 64, 64, (x, y) -> random.nextInt()));
        byte[] huge = ByteBuffer.wrap(png.clone())
                .putInt(16, 30_000)
                .putInt(20, 30_000)
                .array();

        try (var encoder = new ImageEncoder(
                graph(home.resolve("m.onnx"), "Flatten", 1, 3, 2, 2).toString(), access())) {
            assertRefused(encoder, Arrays.copyOf(jpeg, jpeg.length / 2), "cannot be decoded");
            assertRefused(encoder, Arrays.copyOf(png, png.length / 2), "cannot be decoded");
            assertRefused(encoder, huge, "30,000 by 30,000 pixels");
            assertRefused(encoder, new byte[0], "is not a JPEG");
        }
    }

    @Test
    void aModelThatTakesNoImageIsRefused() throws IOException {
        String flat = graph(home.resolve("flat.onnx"), "Identity", 1, 8).toString();
        String text = Files.writeString(home.resolve("text.onnx"), "no graph").toString();

        assertThatThrownBy(() -> new ImageEncoder(flat, access())).hasMessageContaining("3 colours");
        assertThatThrownBy(() -> new ImageEncoder(text, access())).hasMessageContaining("does not load");
        assertThatThrownBy(() -> new ImageEncoder(home.toString(), access())).hasMessageContaining("export it to ONNX");
        assertThatThrownBy(() -> new ImageEncoder("models/absent.onnx", access()))
                .hasMessageContaining("is no file");
    }

    private void assertRefused(ImageEncoder encoder, byte[] bytes, String cause) throws IOException {
        Path file = Files.write(home.resolve("bad"), bytes);
        assertThatThrownBy(() -> encoder.embed(file))
                .isInstanceOf(UnreadableImage.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    private Path image(String name, int type, int width, int height, IntBinaryOperator colourAt) throws IOException {
        var image = new BufferedImage(width, height, type);
        for (int pixel = 0; pixel < width * height; pixel++) {
            image.setRGB(pixel % width, pixel / width, colourAt.applyAsInt(pixel % width, pixel / width));
        }
        ImageIO.write(
                image, name.substring(name.indexOf('.') + 1), home.resolve(name).toFile());
        return home.resolve(name);
    }

    /** A dimension of -1 is left open. */
    private static Path graph(Path file, String operator, long... shape) throws IOException {
        var input = ValueInfoProto.newBuilder().setName("pixels");
        var tensor = input.getTypeBuilder().getTensorTypeBuilder().setElemType(DataType.FLOAT_VALUE);
        for (long size : shape) {
            var dimension = tensor.getShapeBuilder().addDimBuilder();
            if (size > 0) {
                dimension.setDimValue(size);
            }
        }
        var output = ValueInfoProto.newBuilder().setName("features");
        output.getTypeBuilder().getTensorTypeBuilder().setElemType(DataType.FLOAT_VALUE);
        var graph = GraphProto.newBuilder()
                .setName("tiny")
                .addInput(input)
                .addOutput(output)
                .addNode(NodeProto.newBuilder()
                        .setOpType(operator)
                        .addInput("pixels")
                        .addOutput("features"));
        return Files.write(
                file,
                ModelProto.newBuilder()
                        .setIrVersion(8)
                        .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(17))
                        .setGraph(graph)
                        .build()
                        .toByteArray());
    }
}
