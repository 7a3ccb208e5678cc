package org.tidewatch.core.detect;

/**
 * The chance that a series is in an event, as a two-state hidden Markov model over its scores. Events last, so a
 * somewhat high day is suspect after a spike and ordinary otherwise.
 */
final class EventChance {
    private static final double STARTS = 0.03;
    private static final double GOES_ON = 0.7;
    private static final double EVENT_SCORE = 2.5;
    private static final double EVENT_SPREAD = 1.8;

    private double chance;

    /** Takes the next day's score, and returns the chance for that day. */
    double after(double score) {
        double prior = chance * GOES_ON + (1 - chance) * STARTS;
        // Each density is flat on its far side: no score is too high for an event, or too low for a quiet day.
        double tooHigh = Math.max(0, score);
        double tooLow = Math.min(0, score - EVENT_SCORE) / EVENT_SPREAD;
        double quietOverEvent = EVENT_SPREAD * Math.exp((tooLow * tooLow - tooHigh * tooHigh) / 2);
        chance = prior / (prior + (1 - prior) * quietOverEvent);
        return chance;
    }
}
