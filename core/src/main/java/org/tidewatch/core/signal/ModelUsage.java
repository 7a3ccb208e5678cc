package org.tidewatch.core.signal;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;

/**
 * What the user says of a model's input and outputs, over what its files and the catalogue say.
 *
 * @param labels for a task's label, the outputs that stand for it, by name or index
 * @param thresholds by label
 */
public record ModelUsage(
        @Nullable String preprocessing,
        @Nullable String activation,
        Map<String, List<String>> labels,
        Map<String, Float> thresholds)
        implements Serializable {
    public static final ModelUsage USUAL = new ModelUsage(null, null, Map.of(), Map.of());
    public static final List<String> PREPROCESSINGS = List.of("none", "cardiff", "bertweet", "metzler");
    public static final List<String> ACTIVATIONS = List.of("sigmoid", "softmax");

    public ModelUsage {
        labels = Map.copyOf(labels);
        thresholds = Map.copyOf(thresholds);
    }

    public ModelUsage withPreprocessing(String name) {
        return new ModelUsage(oneOf(PREPROCESSINGS, name), activation, labels, thresholds);
    }

    public ModelUsage withActivation(String name) {
        return new ModelUsage(preprocessing, oneOf(ACTIVATIONS, name), labels, thresholds);
    }

    public ModelUsage withLabel(String label, List<String> outputs) {
        return new ModelUsage(preprocessing, activation, plus(labels, label, outputs), thresholds);
    }

    public ModelUsage withThreshold(String label, float threshold) {
        return new ModelUsage(preprocessing, activation, labels, plus(thresholds, label, threshold));
    }

    /** With the outputs of only some labels. */
    public ModelUsage withLabelsThat(Predicate<String> kept) {
        var some = new HashMap<>(labels);
        some.keySet().removeIf(kept.negate());
        return new ModelUsage(preprocessing, activation, some, thresholds);
    }

    private static <T> Map<String, T> plus(Map<String, T> values, String label, T value) {
        var more = new HashMap<>(values);
        more.put(label, value);
        return more;
    }

    private static String oneOf(List<String> names, String name) {
        if (!names.contains(name)) {
            throw new TidewatchException("use one of: " + String.join(", ", names));
        }
        return name;
    }

    /** Those that outputs can stand for: a model may only tell what is related to suicide from what is not. */
    public static List<String> labelsOf(Task task) {
        return task.signals().stream()
                .map(signal -> signal.substring(task.id().length() + 1))
                .toList();
    }
}
