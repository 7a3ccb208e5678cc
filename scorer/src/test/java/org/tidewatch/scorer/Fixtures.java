package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.files.ModelFolder;

public final class Fixtures {
    /** Invented, from two tokens to more than the model reads. */
    static final List<Passage> POSTS = passages(lines("posts.txt"));

    private Fixtures() {}

    static List<String> lines(String resource) {
        try (InputStream in = Fixtures.class.getResourceAsStream(resource)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Passage> passages(List<String> texts) {
        return texts.stream().map(text -> new Passage(text, null)).toList();
    }

    static ScorerSettings bundled(Precision precision) {
        return new ScorerSettings(Map.of(), precision, Device.CPU, 2);
    }

    public static Checkpoint bundledCheckpoint() {
        ModelFolder folder = ModelFolder.bundled(ModelChoice.DEFAULT);
        return Checkpoint.read(folder, folder, Checkpoint.Purpose.SCORES);
    }

    static ScorerSettings choosing(Task task, ModelChoice... choices) {
        return new ScorerSettings(
                Map.of(task, ModelChoice.completed(task, List.of(choices), ModelChoice.BUNDLED)),
                Precision.FP32,
                Device.CPU,
                1);
    }

    static ScorerSettings allTasksFrom(Path folder, Precision precision) {
        var models = Task.PRIMARY.stream()
                .collect(Collectors.toMap(task -> task, task -> List.of(ModelChoice.of(folder.toString()))));
        return new ScorerSettings(models, precision, Device.CPU, 1);
    }

    static List<Scores> score(ScorerSettings settings, List<Passage> passages) {
        try (Scorer scorer = Scorers.open(settings)) {
            return scorer.score(passages);
        }
    }

    static Scores score(Scorer scorer, String text) {
        return scorer.score(passages(List.of(text))).get(0);
    }

    static double greatestDifference(List<Scores> left, List<Scores> right) {
        double greatest = 0;
        for (int post = 0; post < left.size(); post++) {
            for (var entry : left.get(post).probabilities().entrySet()) {
                float other = right.get(post).probabilities().get(entry.getKey());
                greatest = Math.max(greatest, Math.abs(entry.getValue() - other));
            }
        }
        return greatest;
    }
}
