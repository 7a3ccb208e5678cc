package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;
import org.tidewatch.scorer.custom.SignalFile;

/** Each release leaves a signal file of each kind, and each later one must read the same from it. */
class SavedSignalsIT {
    private static final Path SAVED = Path.of("src/test/resources/org/tidewatch/app/saved-signals");
    private static final List<String> PROMPTS = List.of("It rains", "It is about something else");
    private static final Map<String, Method> METHODS = Map.of(
            "linear.json",
            Method.Linear.of(
                    new EncoderId("tidewatch-minilm", "0123456789ab"),
                    new float[][] {{0.1f, -2}, {3e-9f, 4}},
                    new float[] {0.5f, -0.25f}),
            "entailment.json",
            new Method.Asked(Method.Asked.ENTAILMENT, "some/model", PROMPTS, Map.of()),
            "chat.json",
            new Method.Asked(Method.Asked.CHAT, "some-model", PROMPTS, Map.of("sample", "0.05")));

    static List<Path> savedByReleases() throws IOException {
        String release = System.getProperty("tidewatch.save");
        if (release != null) {
            Path folder = Files.createDirectories(SAVED.resolve(release));
            for (String file : METHODS.keySet()) {
                Files.writeString(folder.resolve(file), SignalFile.text(signalIn(file)));
            }
        }
        try (var files = Files.walk(SAVED)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("savedByReleases")
    void whatAReleaseSavedMeansTheSame(Path file) {
        assertThat(SignalFile.read(file)).isEqualTo(signalIn(file.getFileName().toString()));
    }

    private static CustomSignal signalIn(String file) {
        return new CustomSignal(
                "weather",
                "Talk of rain",
                Output.SOFTMAX,
                List.of(new Label("rain", 0.4f), new Label("other", 0.6f, false)),
                List.of("en", "nl"),
                "rain OR regen",
                METHODS.get(file),
                new Origin("tidewatch zero-shot", Map.of("seeds", List.of("drizzle")), Map.of("rows", "12")));
    }
}
