package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;

/**
 * Opens the model that a backlog was collected for, when the job has another. Those posts belong to the earlier model's
 * series, so no other may score them. Not thread-safe.
 */
final class EarlierModels implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EarlierModels.class);
    private static final Duration IDLE = Duration.ofMinutes(1);

    private final ScorerSettings present;
    private final Function<String, Optional<ScorerSettings>> noted;
    private final int gpu;
    private final Map<String, Scorer> byFingerprint = new HashMap<>();
    private long lastUse;

    /** @param noted gives the settings that ingest noted for a fingerprint */
    EarlierModels(ScorerSettings present, Function<String, Optional<ScorerSettings>> noted, int gpu) {
        this.present = present.withSignals(List.of());
        this.noted = noted;
        this.gpu = gpu;
    }

    /** One that scores nothing if the model is gone. */
    Scorer scorerOf(String fingerprint) {
        lastUse = System.nanoTime();
        return fingerprint.equals(Scorer.OFF.fingerprint())
                ? Scorer.OFF
                : byFingerprint.computeIfAbsent(fingerprint, this::open);
    }

    /** Frees the models once the backlog is behind the job. */
    void closeIfIdle() {
        if (System.nanoTime() - lastUse > IDLE.toNanos()) {
            close();
        }
    }

    @Override
    public void close() {
        byFingerprint.values().forEach(Scorer::close);
        byFingerprint.clear();
    }

    private Scorer open(String fingerprint) {
        var candidates = new ArrayList<ScorerSettings>();
        noted.apply(fingerprint).ifPresent(settings -> candidates.add(settings.withThreads(present.threads())));
        // Release 0.1.0 noted no settings, and an upgrade changes what the same settings mean by the default model.
        ModelChoice.INCLUDED.forEach(model -> candidates.add(present.withBundledAs(model)));
        for (ScorerSettings settings : candidates) {
            try {
                if (Scorers.fingerprint(settings).equals(fingerprint)) {
                    return SharedScorer.acquire(settings, gpu, false);
                }
            } catch (TidewatchException e) {
                LOG.warn("Cannot open an earlier model. {}", e.getMessage());
            }
        }
        LOG.warn("The model {} is no longer at hand. Posts that were collected for it are left unscored.", fingerprint);
        return Scorer.OFF;
    }
}
