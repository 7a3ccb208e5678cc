package org.tidewatch.app.cli.options;

import java.util.List;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.ingest.Texts;

/**
 * Prepares the texts of API requests as ingest prepares posts, so that both get the same scores. The routes have found
 * the language already, and a part of a text keeps that of the whole.
 */
record RawTextScorer(Scorer scorer) implements Scorer {
    @Override
    public List<Scores> score(List<Passage> raw) {
        return scorer.score(raw.stream()
                .map(passage -> Texts.asDeclared(passage.text(), passage.language()))
                .toList());
    }

    @Override
    public Object inputOf(Passage passage, String signal) {
        return scorer.inputOf(Texts.asDeclared(passage.text(), passage.language()), signal);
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
        scorer.close();
    }
}
