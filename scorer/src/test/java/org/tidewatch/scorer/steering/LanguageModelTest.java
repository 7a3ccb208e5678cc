package org.tidewatch.scorer.steering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.Checkpoints;
import org.tidewatch.scorer.ModelFacts;

class LanguageModelTest {
    private static final Guidance UNSTEERED = Guidance.of(List.of());

    private static LanguageModel model;

    @BeforeAll
    static void open() {
        model = open(Checkpoints.tiny("gpt2"));
    }

    @AfterAll
    static void close() {
        model.close();
    }

    @Test
    void tokenizesAsTransformersDoes() {
        assertThat(model.encode("The river rose")).containsExactly(271, 275, 290);
        assertThat(model.spell(275)).isEqualTo(" river");
    }

    @Test
    void aSeedGivesOneTextInAnyBatch() {
        List<String> openings = List.of("The river", "A", "The river rose and", "We love the rain");
        List<Prompt> prompts = IntStream.range(0, 12)
                .mapToObj(i -> new Prompt(model.encode(openings.get(i % 4)), i, i))
                .toList();
        Guidance guidance = Guidance.of(List.of(new Attribute.Bag(model.encode(" flood storm"), 1)));

        List<Continuation> together = write(prompts, guidance);

        for (int i = 0; i < prompts.size(); i++) {
            assertThat(write(List.of(prompts.get(i)), guidance).get(0))
                    .usingRecursiveComparison()
                    .isEqualTo(together.get(i));
            assertThat(together.get(i).tokens()).isBetween(i / 2, i);
            assertThat(together.get(i).text()).doesNotContainPattern("[\\p{Cc}\uFFFD]");
        }
        assertThat(together).extracting(Continuation::text).doesNotHaveDuplicates();
    }

    @Test
    void aBagMakesItsWordsLikelierOrRarer() {
        int[] bag = model.encode(" river rose rain flood storm love");

        long usual = wordsFrom(bag, UNSTEERED);

        assertThat(wordsFrom(bag, Guidance.of(List.of(new Attribute.Bag(bag, 3)))))
                .isGreaterThan(2 * usual);
        assertThat(wordsFrom(bag, Guidance.of(List.of(new Attribute.Bag(bag, -3)))))
                .isLessThan(usual);
    }

    @Test
    void namesWhatIsWrongWithAModel(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> open(Checkpoints.tiny("bert")))
                .hasMessageContaining("its model_type is 'bert', and only gpt2 can be steered");
        FileUtils.copyDirectory(Checkpoints.tiny("gpt2").toFile(), folder.toFile());
        assertThat(ModelFacts.of(folder.toString(), Checkpoints.access()).architecture())
                .isEqualTo("gpt2, 3 layers of width 16");

        Path weights = folder.resolve("model.safetensors");
        Files.write(weights, Arrays.copyOf(Files.readAllBytes(weights), 30_000));
        assertThatThrownBy(() -> open(folder)).hasMessageContaining("model.safetensors is truncated");
        Files.delete(folder.resolve("merges.txt"));
        assertThatThrownBy(() -> open(folder))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining("tokenizer.json is missing");
    }

    private static long wordsFrom(int[] bag, Guidance guidance) {
        List<Prompt> prompts = IntStream.range(0, 60)
                .mapToObj(seed -> new Prompt(model.encode("We love the"), 10, seed))
                .toList();
        return write(prompts, guidance).stream()
                .flatMap(written -> Arrays.stream(bag).mapToObj(model::spell).filter(written.text()::contains))
                .count();
    }

    private static List<Continuation> write(List<Prompt> prompts, Guidance guidance) {
        return model.write(prompts, guidance, done -> {});
    }

    private static LanguageModel open(Path folder) {
        return LanguageModel.open(folder.toString(), true, 2, Checkpoints.access());
    }
}
