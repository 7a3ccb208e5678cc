package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.custom.SignalFile;

/** The expected values are those that release 0.1.0 printed. */
class ReleasedModelTest {
    private static final String TEXT = "The river flooded our street";

    @Test
    void englishModelKeepsItsFingerprintAndItsScores() {
        try (Scorer scorer = Scorers.open(Fixtures.allTasksFrom(Path.of(ModelChoice.MINILM), Precision.INT8))) {
            assertThat(scorer.fingerprint()).isEqualTo("c7ed4b799cc3");
            assertThat(Fingerprints.measures(scorer.fingerprint(), "reporting.help"))
                    .isFalse();
            assertThat(Fixtures.score(scorer, TEXT).probabilities().get("emotion.fear"))
                    .isCloseTo(0.6013f, within(0.02f));
        }
    }

    @Test
    void signalFileThatNamesTheBundledEncoderKeepsItsVersionAndItsScores() {
        var signal = SignalFile.read(Path.of("src/test/resources/org/tidewatch/scorer/signal-of-0.1.0.json"));

        try (Scorer scorer = Scorers.open(Fixtures.bundled(Precision.INT8).withSignals(List.of(signal)))) {
            Scores scores = Fixtures.score(scorer, TEXT);

            assertThat(scorer.customTasks()).extracting(CustomTask::version).containsExactly("3789a3ec5c5e");
            assertThat(scores.probabilities().get("storm.match")).isCloseTo(0.7022f, within(0.005f));
            assertThat(scores.signals()).contains("storm.match");
        }
    }
}
