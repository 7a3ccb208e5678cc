package org.tidewatch.core.signal;

import java.util.List;

/** Turns texts into scores. Safe to call from several threads at once. */
public interface Scorer extends AutoCloseable {
    /** Scores nothing, for runs that only count posts. */
    Scorer OFF = new Scorer() {
        @Override
        public List<Scores> score(List<Passage> passages) {
            return passages.stream().map(passage -> Scores.UNSCORED).toList();
        }

        @Override
        public String fingerprint() {
            return "none";
        }

        @Override
        public void close() {}
    };

    /**
     * One result for each passage, in order, and independent of the other passages. A task leaves a passage
     * unscored when it is blank or in a language that the task's model does not cover.
     */
    List<Scores> score(List<Passage> passages);

    /**
     * What a signal's models are given of a passage. A model reads only so many tokens, so a long text and its
     * beginning may give equal values here, and then they have the same score.
     */
    default Object inputOf(Passage passage, String signal) {
        return passage.text();
    }

    /** Changes whenever a built-in task's score or decision could: with weights, tokenizer, thresholds or precision. */
    String fingerprint();

    /** The user's own tasks that it also scores. Each has its version, and none bears on the fingerprint. */
    default List<CustomTask> customTasks() {
        return List.of();
    }

    @Override
    void close();
}
