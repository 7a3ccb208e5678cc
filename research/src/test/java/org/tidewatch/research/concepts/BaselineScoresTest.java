package org.tidewatch.research.concepts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.scorer.custom.CustomSignal.Label;

class BaselineScoresTest {
    @Test
    void eachLanguageIsHeldAgainstItsOwnPostsAndAnyOtherAgainstAll() {
        var posts = new BaselinePosts(Map.of(
                "en", new float[][] {{0.0f}, {0.1f}, {0.2f}},
                "de", new float[][] {{0.4f}, {0.5f}, {0.6f}}));

        Label label = BaselineScores.of(posts, post -> post[0]).label("match", 2);

        assertThat(label.thresholdIn("en")).isCloseTo(0.3f, within(1e-6f));
        assertThat(label.thresholdIn("de")).isCloseTo(0.7f, within(1e-6f));
        assertThat(label.thresholdIn("tr")).isEqualTo(label.thresholdIn(null)).isCloseTo(0.773f, within(1e-6f));
    }
}
