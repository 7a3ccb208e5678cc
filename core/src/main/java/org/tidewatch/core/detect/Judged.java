package org.tidewatch.core.detect;

import org.tidewatch.core.alert.Alert;

/** A bucket, and what a method made of it. */
record Judged(Observation seen, Judgement judgement, boolean provisional) {
    /** How far from the forecast to the bound a count must be to keep an alert that it no longer raises. */
    private static final double NEAR = 0.75;
    /** EARS scores any rise from a flat baseline as infinite, which no table can hold. */
    private static final double HIGHEST_SCORE = 1000;

    boolean alarms() {
        return seen.count() >= SpikeDetector.LEAST_OBSERVED && judgement.alarms(seen.count());
    }

    boolean isHigh() {
        return seen.count() >= SpikeDetector.LEAST_OBSERVED
                && seen.count() - judgement.expected() > NEAR * (judgement.upper() - judgement.expected());
    }

    Judged asProvisional() {
        return new Judged(seen, judgement, true);
    }

    Alert alert(String signal, Alert.Unit unit) {
        return new Alert(
                signal,
                seen.bucket(),
                unit,
                seen.count(),
                judgement.expected(),
                judgement.low(),
                judgement.high(),
                Math.max(judgement.upper(), SpikeDetector.LEAST_OBSERVED - 1),
                Math.min(judgement.score(), HIGHEST_SCORE),
                provisional);
    }

    Band band() {
        return new Band(
                seen.bucket(),
                seen.hasTotal() ? seen.total() : null,
                judgement.expected(),
                judgement.low(),
                judgement.high());
    }
}
