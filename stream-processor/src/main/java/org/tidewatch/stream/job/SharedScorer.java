package org.tidewatch.stream.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.RememberingScorer;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;

/** A hold on the one scorer that all subtasks of a process share: one copy of the weights, one pool of cores. */
public final class SharedScorer implements Scorer {
    private enum Gives {
        SCORES,
        SCORES_AND_EMBEDDINGS,
        CUSTOM_SCORES
    }

    private record Key(ScorerSettings settings, int gpu, Gives gives) {}

    private static final Map<Key, Scorer> OPEN = new HashMap<>();
    private static final Map<Key, Integer> HOLDS = new HashMap<>();

    private final Key key;
    private final Scorer scorer;
    private final AtomicBoolean released = new AtomicBoolean();

    private SharedScorer(Key key, Scorer scorer) {
        this.key = key;
        this.scorer = scorer;
    }

    /** Opens the scorer unless it is open already. It stays open until every hold is closed. It is the one that a live job uses. */
    public static Scorer acquire(ScorerSettings settings) {
        return acquire(settings, 0, true);
    }

    /** Each GPU has a scorer of its own. One with embeddings runs the bundled encoder even if no task needs it. */
    public static Scorer acquire(ScorerSettings settings, int gpu, boolean embeds) {
        return acquire(settings, gpu, embeds ? Gives.SCORES_AND_EMBEDDINGS : Gives.SCORES);
    }

    /** One that scores this signal and nothing else. */
    static Scorer acquire(CustomSignal signal, ScorerSettings settings, int gpu) {
        return acquire(settings.withSignals(List.of(signal)), gpu, Gives.CUSTOM_SCORES);
    }

    private static Scorer acquire(ScorerSettings settings, int gpu, Gives gives) {
        var key = new Key(settings, settings.device() == Device.CUDA ? gpu : 0, gives);
        synchronized (OPEN) {
            Scorer scorer = OPEN.computeIfAbsent(
                    key,
                    unused -> new RememberingScorer(
                            switch (gives) {
                                case SCORES -> Scorers.open(settings, gpu);
                                case SCORES_AND_EMBEDDINGS ->
                                    Scorers.openWithEmbeddings(settings, gpu).scorer();
                                case CUSTOM_SCORES -> Scorers.openCustomOnly(settings, gpu);
                            }));
            HOLDS.merge(key, 1, Integer::sum);
            return new SharedScorer(key, scorer);
        }
    }

    @Override
    public List<Scores> score(List<Passage> passages) {
        return scorer.score(passages);
    }

    @Override
    public Object inputOf(Passage passage, String signal) {
        return scorer.inputOf(passage, signal);
    }

    @Override
    public String fingerprint() {
        return scorer.fingerprint();
    }

    @Override
    public List<CustomTask> customTasks() {
        return scorer.customTasks();
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (!released.getAndSet(true) && HOLDS.merge(key, -1, Integer::sum) == 0) {
                HOLDS.remove(key);
                OPEN.remove(key);
                scorer.close();
            }
        }
    }
}
