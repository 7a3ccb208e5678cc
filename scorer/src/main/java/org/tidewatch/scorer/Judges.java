package org.tidewatch.scorer;

import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;

/** Finds the {@link Judge} for each kind of method. */
final class Judges {
    private Judges() {}

    /** Runs whenever a scorer is prepared, fingerprinted or opened, so it loads nothing that it can leave. */
    static Judge.Ready prepare(CustomSignal signal, Method.Asked method, Fitting fitting) {
        throw new TidewatchException("%s is of the kind '%s', which cannot be scored on %s."
                .formatted(signal.name(), method.kind(), fitting.device()));
    }
}
