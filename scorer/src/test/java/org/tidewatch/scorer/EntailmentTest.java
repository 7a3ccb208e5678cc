package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.scorer.asked.AskedScorer;
import org.tidewatch.scorer.asked.AskedScorers;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Workers;

/** {@code training/fixtures/entailment_references.py} writes the references. */
class EntailmentTest {
    private static final String PUBLISHED =
            "cross-encoder/nli-MiniLM2-L6-H768@b95119ce93d3e065de6214e38cd4a97b0f2f2c6d";
    private static final List<String> DESCRIPTIONS =
            List.of("This text is about the weather.", "The writer is angry.", "Food");
    private static final List<String> POSTS =
            Checkpoints.AWKWARD_POSTS.stream().filter(post -> !post.isEmpty()).toList();
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"bert", "distilbert", "roberta"})
    void scoresAreThoseOfTransformers(String name) throws IOException {
        assertSameScores(relabelled(name), name);
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TIDEWATCH_TEST_MODELS", matches = "1", disabledReason = "It would download")
    void soAreThoseOfAPublishedModel() throws IOException {
        assertSameScores(PUBLISHED, PUBLISHED);
    }

    @Test
    void aSampleLeavesTheSameOtherPostsUnscoredInAnyBatch() throws IOException {
        String model = relabelled("roberta");
        List<String> posts = IntStream.range(0, 200).mapToObj(i -> "post " + i).toList();

        var whole = judge(model, Output.SIGMOID, Map.of("sample", "0.25"), posts);

        assertThat(whole.stream().filter(Objects::nonNull).count()).isBetween(30L, 70L);
        assertThat(judge(model, Output.SIGMOID, Map.of("sample", "0.25"), posts.subList(150, 200)))
                .containsExactlyElementsOf(whole.subList(150, 200));
    }

    @Test
    void whatCannotWorkIsRefused() throws IOException {
        String model = relabelled("electra-onnx");

        assertThatThrownBy(() -> judge(Checkpoints.tiny("roberta").toString(), Output.SIGMOID, Map.of(), POSTS))
                .hasMessageContaining("it is no entailment model");
        assertThatThrownBy(() -> judge(model, Output.SIGMOID, Map.of(), POSTS))
                .hasMessageContaining("cannot read pairs");
        assertThatThrownBy(() -> judge(model, Output.SIGMOID, Map.of("sample", "5%"), POSTS))
                .hasMessageContaining("a share above 0");
        assertThatThrownBy(() -> judge(model, Output.SIGMOID, Map.of("url", "x"), POSTS))
                .hasMessageContaining("unknown option 'url'");
    }

    private String relabelled(String name) throws IOException {
        Path file = Checkpoints.copy(name, folder).resolve("config.json");
        JsonNode config = MAPPER.readTree(file.toFile());
        ((ObjectNode) config.get("id2label")).put("0", "CONTRADICTION").put("1", "ENTAILMENT");
        Files.writeString(file, config.toString());
        return folder.toString();
    }

    private static void assertSameScores(String model, String reference) throws IOException {
        JsonNode references = MAPPER.readTree(Fixtures.lines("entailment.json").get(0));
        for (Output output : List.of(Output.SOFTMAX, Output.SIGMOID)) {
            float[][] wanted = MAPPER.treeToValue(references.get(reference).get(output.id()), float[][].class);
            var got = judge(model, output, Map.of(), POSTS);
            assertThat(got).hasSameSizeAs(wanted);
            for (int post = 0; post < wanted.length; post++) {
                assertThat(got.get(post)).as("post %d", post).containsExactly(wanted[post], within(1e-4f));
            }
        }
    }

    private static List<float[]> judge(String model, Output output, Map<String, String> options, List<String> posts) {
        var method = new Method.Asked(Method.Asked.ENTAILMENT, model, DESCRIPTIONS, options);
        List<Label> labels =
                Stream.of("a", "b", "c").map(name -> new Label(name, 0.5f)).toList();
        var signal = new CustomSignal("about", "", output, labels, List.of("en"), null, method, Origin.UNKNOWN);
        try (AskedScorer judge = AskedScorers.prepare(signal, method, Checkpoints.chooser(Precision.FP32))
                        .loader()
                        .apply(Processor.CPU);
                var workers = new Workers(2)) {
            return judge.score(posts, workers);
        }
    }
}
