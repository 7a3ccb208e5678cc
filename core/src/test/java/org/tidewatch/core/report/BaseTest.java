package org.tidewatch.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.explain.Explanation.Category;
import org.tidewatch.core.explain.Mix;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

class BaseTest {
    @Test
    void aVolumeSaysHowFewOfItsPostsWereScored() {
        SignalRow row = row(Map.of("posts", 71, "suicide", 1));

        assertThat(wordsFor("model", row, "posts")).isEqualTo("71 of all 1,000 posts; 1 of 71 scored");
        assertThat(wordsFor("model", row, "suicide.case")).isEqualTo("0 of 1 scored post; 70 posts unscored");
        assertThat(wordsFor(Scorer.OFF.fingerprint(), row(Map.of("posts", 1000)), "posts"))
                .isEmpty();
    }

    @Test
    void unscoredPostsAreNamedFromATenthOn() {
        assertThat(new Base(9, 91L, 100, 9).inWords("emotion.fear")).isEqualTo("9 of 91 scored posts");
        assertThat(new Base(9, 90L, 100, 10).inWords("emotion.fear")).endsWith("; 10 posts unscored");
    }

    @Test
    void aPostThatIsNotAboutSuicideIsNoUnscoredPostOfReporting() {
        SignalRow row = row(Map.of("posts", 1000, "suicide", 1000, "reporting", 25, "reporting.help", 3));

        assertThat(wordsFor("model", row, "reporting.help")).isEqualTo("3 of 25 suicide-related posts");
    }

    @Test
    void aMixHasItsBasesAndNoSignalThatTheModelLacks() {
        SignalRow row = row(Map.of("posts", 470, "emotion", 400, "emotion.fear", 100));
        SignalRow earlier = row(Map.of("posts", 50, "emotion", 50, "emotion.fear", 5));

        assertThat(Mix.of(Fingerprints.of("model", List.of("emotion.affection")), row, List.of(earlier, earlier)))
                .hasSize(4)
                .contains(new Category("emotion.fear", 100, 0.25, 400L, 70L, 0.1, 100L, null));
    }

    @Test
    void everyTotalThatABulletinMayPublishIsEnoughForAShare() {
        assertThat(ShareRules.isTooFew(Disclosure.LEAST)).isFalse();
    }

    private static String wordsFor(String model, SignalRow row, String signal) {
        SeriesVersion version = new Plan(Map.of(), "UTC", model).versions().get(0);
        return Base.of(version, row, signal).inWords(signal);
    }

    private static SignalRow row(Map<String, Integer> counts) {
        Tally tally = Tally.zero();
        counts.forEach((measure, count) -> tally.counts()[Measures.indexOf(measure)] = count);
        var day = new Bucket(Grain.DAY, 0, 86_400_000);
        return new SignalRow(new SeriesKey("v", Slice.ALL), day, 1, Stage.SEALED, 1, tally, new Amount(1000, 0, 0, 0));
    }
}
