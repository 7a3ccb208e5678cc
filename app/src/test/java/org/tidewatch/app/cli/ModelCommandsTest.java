package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.app.cli.options.ModelChoiceOptions;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import picocli.CommandLine;

class ModelCommandsTest {
    private static final String TINY = "../scorer/src/test/resources/org/tidewatch/scorer/checkpoints/";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void scoreTakesAFolderWithItsLabelsAndAQuery(@TempDir Path folder) throws IOException {
        Path texts = Files.writeString(folder.resolve("texts.txt"), "the flood is here\na dry day\n");

        int status = run(
                "score",
                texts.toString(),
                "--model=sentiment=" + TINY + "electra-onnx",
                "--model-label=sentiment.negative=LABEL_0,1",
                "--model-label=sentiment.positive=2",
                "--model-query=sentiment=flood");

        assertThat(status).as(err.toString()).isZero();
        List<String> lines = out.toString().lines().toList();
        assertThat(lines.get(0)).contains("sentiment.negative", "emotion.fear").doesNotContain("sentiment.neutral");
        assertThat(lines.get(1)).contains("emotion.fear").doesNotContain("sentiment");
        assertThat(err.toString())
                .contains(
                        "that match flood", "sentiment.negative = LABEL_0 + LABEL_1", "lacks them: sentiment.neutral");
    }

    @Test
    void evaluateNamesALabelThatTheModelLacks(@TempDir Path folder) throws IOException {
        Path labels = Files.writeString(folder.resolve("labels.csv"), "text,label\ngreat,positive\nso so,neutral\n");

        assertThat(run("evaluate", labels.toString(), "--precision=fp32", "--model=sentiment=" + TINY + "distilbert"))
                .isOne();
        assertThat(err.toString()).contains("sentiment.neutral, which the model does not measure");
    }

    @Test
    void setFillsTheTasksAndLanguagesThatNameNoModel() {
        var options = CommandLine.populateCommand(
                new ModelChoiceOptions(),
                "--model=toxicity:fr,ES=a/b",
                "--model=published",
                "--model=SamLowe/roberta-base-go_emotions",
                "--model-topic=suicide=crisis");

        Map<Task, List<ModelChoice>> choices = options.over(Map.of(), Map.of("crisis", "suicid*"));

        var published = ModelChoice.of("published");
        assertThat(choices)
                .isEqualTo(Map.of(
                        Task.TOXICITY, List.of(ModelChoice.of("a/b").withLanguages(List.of("fr", "es")), published),
                        Task.EMOTION, List.of(ModelChoice.of("SamLowe/roberta-base-go_emotions")),
                        Task.SENTIMENT, List.of(published),
                        Task.SUICIDE, List.of(published.withQuery("suicid*"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --model=mood=x                          | the tasks are toxicity, emotion
            --model=some/thing                      | write a task or signal, then =
            --model=emotion:german=x                | did you mean 'de'?
            --model=emotion=x --model=emotion=y     | give all but one their languages
            --model-topic=suicide=crisis            | there is no topic 'crisis'
            --model-query=suicide=(a                | --model-query
            --model-label=emotion.joy=joy           | the labels are sadness, anger
            --model-threshold=toxicity.toxic=0,7    | written with a decimal point
            --model-activation=emotion=tanh         | sigmoid, softmax
            """)
    void wrongOptionIsWrongUsage(String options, String message) {
        assertThat(run(("score " + options).split(" "))).isEqualTo(2);
        assertThat(err.toString()).contains(message);
    }

    @Test
    void modelsListsTheCatalogueAndDescribesAFolder() {
        assertThat(run("models")).isZero();
        assertThat(run("models", "describe", "LEIA/LEIA-large", TINY + "distilbert"))
                .isZero();

        assertThat(out.toString())
                .containsPattern("unitary/toxic-bert +toxicity +published +yes")
                .containsPattern("LEIA/LEIA-large +emotion +untested")
                .containsPattern("Licence: +MIT")
                .containsPattern("Outputs: +NEGATIVE, POSITIVE")
                .containsPattern("[0-9a-f]{64} +model-00002-of-00002.safetensors");
    }

    private int run(String... arguments) {
        return TidewatchCommand.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
