package org.tidewatch.scorer.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

/**
 * Turns a model's logits into one task's probabilities and decisions.
 *
 * @param first where its own logits start in a row
 * @param outputs how many they are
 * @param labels those of the task that the model has, in the task's order
 */
public record Head(Task task, int first, int outputs, boolean softmax, List<Label> labels) {
    public static final String OFF_TOPIC = Task.SUICIDE.signal("off_topic");
    public static final float USUAL_THRESHOLD = 0.5f;

    /** A label and the outputs that stand for it. Exclusive ones add up; of independent ones the greatest counts. */
    public record Label(String signal, List<Integer> outputs, float threshold) {}

    /** Those that it measures. */
    public List<String> signals() {
        var signals = new ArrayList<>(labels.stream().map(Label::signal).toList());
        if (impliesRelated()) {
            signals.add(Measures.SUICIDE_RELATED);
        }
        return signals;
    }

    public Scores score(float[] row) {
        float[] probabilities = probabilities(row);
        var bySignal = new LinkedHashMap<String, Float>();
        var on = new ArrayList<String>();
        float best = task.exclusive() ? bestUnused(probabilities) / USUAL_THRESHOLD : 0;
        for (Label label : labels) {
            float probability = probabilityOf(label, probabilities);
            bySignal.put(label.signal(), probability);
            if (!task.exclusive() && probability >= label.threshold()) {
                on.add(label.signal());
            } else if (task.exclusive() && probability / label.threshold() > best) {
                best = probability / label.threshold();
                on.clear();
                on.add(label.signal());
            }
        }
        if (impliesRelated() && !on.contains(OFF_TOPIC)) {
            on.add(Measures.SUICIDE_RELATED);
        }
        return new Scores(bySignal, on);
    }

    /** Of each output. */
    public float[] probabilities(float[] row) {
        return Activations.probabilities(row, first, outputs, softmax);
    }

    /** The outputs that stand for no label. */
    public List<Integer> unused() {
        return IntStream.range(0, outputs)
                .boxed()
                .filter(output ->
                        labels.stream().noneMatch(label -> label.outputs().contains(output)))
                .toList();
    }

    private float probabilityOf(Label label, float[] probabilities) {
        float probability = 0;
        for (int output : label.outputs()) {
            probability = softmax
                    ? Math.min(1, probability + probabilities[output])
                    : Math.max(probability, probabilities[output]);
        }
        return probability;
    }

    /** A post that such an output wins counts toward no label. */
    private float bestUnused(float[] probabilities) {
        float best = 0;
        if (!usesAllOutputs()) {
            for (int output : unused()) {
                best = Math.max(best, probabilities[output]);
            }
        }
        return best;
    }

    private boolean usesAllOutputs() {
        int used = 0;
        for (Label label : labels) {
            used += label.outputs().size();
        }
        return used == outputs;
    }

    /** Whether all that is not off the topic of suicide is known to be on it. */
    private boolean impliesRelated() {
        return labels.get(labels.size() - 1).signal().equals(OFF_TOPIC) && usesAllOutputs();
    }
}
