package org.tidewatch.stream.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;

class EarlierModelsTest {
    @Test
    void anEarlierDefaultModelIsFoundWithNoNoteAndNoOtherStandsInForALostOne() {
        String earlier = Scorers.fingerprint(ScorerSettings.defaults().withBundledAs(ModelChoice.MINILM));
        try (var models = new EarlierModels(ScorerSettings.defaults(), fingerprint -> Optional.empty(), 0)) {
            assertThat(models.scorerOf(earlier).fingerprint()).isEqualTo(earlier);
            assertThat(models.scorerOf("lost")).isSameAs(Scorer.OFF);
        }
    }
}
