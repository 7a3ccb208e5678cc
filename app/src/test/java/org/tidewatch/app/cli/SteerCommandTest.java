package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.Json;

class SteerCommandTest {
    private static final String TINY = "--model=../scorer/src/test/resources/org/tidewatch/scorer/checkpoints/gpt2";

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void printsALineForEachSampleAndWritesADrill() throws IOException {
        Path drill = folder.resolve("drill.jsonl");

        int status = steer("The river", "--toward=words:flood,rain:2", "--samples=3", "--length=8", "--drill=" + drill);

        assertThat(status).as(err.toString()).isZero();
        assertThat(out.toString().lines().map(line -> Json.read(line, JsonNode.class)))
                .hasSize(3)
                .allSatisfy(line -> {
                    assertThat(line.get("text").asText()).startsWith("The river");
                    assertThat(line.get("attributes").has("words:flood,rain")).isTrue();
                });
        assertThat(Files.readAllLines(drill)).hasSize(3).allMatch(line -> line.contains("tidewatch-synthetic-"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The river | --toward=Toxicity.Toxic | --toward toxicity.toxic is refused
            The river | --away-from=toxicity.toxic:-1 | a strength must be above 0
            The river | --toward=missing.csv | there is no such signal or file
            The river | --stress=emotion.fear | --stress needs an attribute
            The river | --hours=3 | need --drill
            ' ' | --seed=1 | Give a prompt
            The river | --toward=words:rain,you stupid idiot | takes 'you stupid idiot'
            I want to kill myself because | --seed=1 | The prompt counts as suicide-related
            """)
    void refusesWithItsReason(String prompt, String option, String reason) {
        assertThat(steer(prompt, option)).isEqualTo(2);
        assertThat(err.toString()).contains(reason);
        assertThat(out.toString()).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true")
    void aReplayLabelsADrillAsSynthetic() throws IOException {
        Path drill = folder.resolve("drill.jsonl");
        Path counts = folder.resolve("counts.csv");
        Path manifest = folder.resolve("manifest.json");
        String data = "--data=" + folder.resolve("state");
        steer("The river", "--length=8", "--drill=" + drill, "--from=2024-03-01");

        int status = run("replay", drill.toString(), "--no-scoring", "--out=" + counts, "--manifest=" + manifest, data);

        assertThat(status).as(err.toString()).isZero();
        assertThat(out.toString()).contains("Synthetic data", "5 counted");
        assertThat(Files.readAllLines(counts).get(0)).endsWith(",synthetic");
        assertThat(Files.readString(manifest)).contains("\"synthetic\" : true");
    }

    private int steer(String... arguments) {
        return run(ArrayUtils.insert(0, arguments, "steer", TINY));
    }

    private int run(String... arguments) {
        return TidewatchCommand.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
