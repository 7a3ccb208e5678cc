package org.tidewatch.research.evaluation;

import java.util.Set;

/** A text's true signals and those that a model gave it. */
record TextOutcome(Set<String> actual, Set<String> predicted) {
    static boolean has(Set<String> signals, String label) {
        return label.equals(DecidedSignals.NONE) ? signals.isEmpty() : signals.contains(label);
    }

    /** Spells a set the same way on every run, which its own order does not. */
    static String spell(Set<String> signals) {
        return signals.isEmpty()
                ? DecidedSignals.NONE
                : String.join(",", signals.stream().sorted().toList());
    }
}
