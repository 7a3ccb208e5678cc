package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

/** Reads a task's probabilities from the text itself, as in "0.9 0.2", and decides at a half. */
record ScriptedScorer(Task task) implements Scorer {
    @Override
    public List<Scores> score(List<Passage> passages) {
        return passages.stream()
                .map(passage -> passage.text().isBlank() ? Scores.UNSCORED : parse(passage.text()))
                .toList();
    }

    private Scores parse(String text) {
        String[] values = text.split(" ");
        var probabilities = new LinkedHashMap<String, Float>();
        var signals = new ArrayList<String>();
        for (int i = 0; i < task.labels().size(); i++) {
            String signal = task.signal(task.labels().get(i));
            probabilities.put(signal, i < values.length ? Float.parseFloat(values[i]) : 0);
            if (probabilities.get(signal) >= 0.5) {
                signals.add(signal);
            }
        }
        if (task == Task.SUICIDE && !signals.contains(DecidedSignals.OFF_TOPIC)) {
            signals.add(Measures.SUICIDE_RELATED);
        }
        return new Scores(probabilities, signals);
    }

    @Override
    public String fingerprint() {
        return "scripted";
    }

    @Override
    public void close() {}
}
