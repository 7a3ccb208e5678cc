package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.routing.ScoringPlan;

class ScoredEmbeddingsTest {
    @Test
    void theyAreTheEncodersOwnAndNeedNoSecondModel() {
        ScorerSettings settings = ScorerSettings.defaults();
        ModelAccess access = ModelAccess.ofProcess(notice -> {});
        String text = "The river is rising";
        Scorers.WithEmbeddings opened = Scorers.openWithEmbeddings(settings);

        try (Scorer scorer = opened.scorer();
                var encoder = new Embedder(opened.encoder(), settings, access)) {
            assertThat(scorer.score(List.of(new Passage(text, "en"))).get(0).embedding())
                    .hasSize(opened.width())
                    .containsExactly(encoder.embed(List.of(text))[0], Offset.offset(1e-5f));
            assertThat(scorer.fingerprint()).isEqualTo(Scorers.fingerprint(settings));
        }
        assertThat(ScoringPlan.withEmbeddings(settings, access).models()).hasSize(1);
    }
}
