package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

class ReportingTest {
    @ParameterizedTest
    @CsvSource({"case, true", "off_topic, false"})
    void onlyPostsAboutSuicideAreScoredAndAreTheDenominator(String category, boolean scored, @TempDir Path folder)
            throws IOException {
        var model = new TinyModel();
        model.tensors.get("heads.suicide.bias").data()[Task.SUICIDE.labels().indexOf(category)] = 1000;
        model.tensors.get("heads.reporting.bias").data()[Task.REPORTING.labels().indexOf("help")] = 1000;

        try (Scorer scorer = Scorers.open(Fixtures.choosing(
                Task.SUICIDE, ModelChoice.of(model.write(folder).toString())))) {
            Scores scores = Fixtures.score(scorer, "any text");

            assertThat(Fingerprints.measures(scorer.fingerprint(), "reporting.help"))
                    .isTrue();
            assertThat(scores.signals().contains("reporting.help")).isEqualTo(scored);
            assertThat(scores.probabilities().containsKey("reporting.method")).isEqualTo(scored);
            assertThat((scores.measures() & Measures.mask(List.of("reporting"))) != 0)
                    .isEqualTo(scored);
            assertThat(scores.withoutSuicide().probabilities().keySet())
                    .noneMatch(signal -> signal.startsWith("reporting"));
        }
    }
}
