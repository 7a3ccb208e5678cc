package org.tidewatch.research.evaluation;

/**
 * How to evaluate.
 *
 * @param forcedChoice whether each text gets the most probable of the file's signals, whatever the thresholds
 */
public record EvaluationSettings(boolean forcedChoice, int resamples, long seed) {
    public static final int USUAL_RESAMPLES = 2000;
}
