package org.tidewatch.research.heads;

import static org.tidewatch.research.ResearchSettings.FOLDS;
import static org.tidewatch.research.ResearchSettings.TEST_SHARE;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.Checks;
import org.tidewatch.research.NewSignal;

/**
 * How to train a head.
 *
 * @param mapping renames or merges labels: from a spelling, or {@code *} for any other, to a label or {@code none}
 * @param multiLabel keeps the labels independent even if each text has one
 * @param testShare how much to draw as the test part; null if the texts say which they are
 */
public record TrainingRequest(
        NewSignal signal,
        Map<String, String> mapping,
        boolean multiLabel,
        @Nullable Double testShare,
        int folds,
        long seed) {
    public static final double USUAL_TEST_SHARE = 0.2;
    public static final int USUAL_FOLDS = 5;

    public TrainingRequest {
        Checks.within(FOLDS, folds, 2, 20);
        Checks.require(
                testShare == null || (testShare >= 0 && testShare < 1),
                TEST_SHARE,
                TEST_SHARE + " must be from 0 to below 1, such as 0.2");
    }
}
