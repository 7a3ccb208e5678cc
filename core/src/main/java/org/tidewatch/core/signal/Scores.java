package org.tidewatch.core.signal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the models say of one post. A task that did not score the post is absent, which is not the same as zero.
 *
 * @param probabilities by {@code task.label}, in the order of {@link Measures#SIGNALS}, and then those of custom
 *     tasks, which may be on any scale
 * @param signals those that the post counts toward, {@code suicide.related} included and {@code posts} left out
 * @param embedding null unless the scorer was opened for embeddings, and its encoder reads the post
 */
@SuppressWarnings("ArrayRecordComponent") // An embedding is only written out, and never compared.
public record Scores(Map<String, Float> probabilities, List<String> signals, float @Nullable [] embedding) {
    public static final Scores UNSCORED = new Scores(Map.of(), List.of());

    public Scores(Map<String, Float> probabilities, List<String> signals) {
        this(probabilities, signals, null);
    }

    /** The built-in measures of the post, as a mask: {@code posts}, its signals, and the tasks that scored it. */
    public long measures() {
        long mask = Measures.mask(signals) | 1L << Measures.indexOf(Measures.POSTS);
        for (String signal : probabilities.keySet()) {
            mask |= Measures.isBuiltIn(signal) ? Measures.bitOf(Measures.denominatorOf(signal)) : 0;
        }
        return mask;
    }

    /** Null if its task did not score the post. That of {@code suicide.related} is all that is not off topic. */
    public @Nullable Float scoreOf(String signal) {
        if (!signal.equals(Measures.SUICIDE_RELATED) || probabilities.containsKey(signal)) {
            return probabilities.get(signal);
        }
        Float offTopic = probabilities.get(Task.SUICIDE.signal("off_topic"));
        return offTopic == null ? null : 1 - offTopic;
    }

    /** Leaves the post unscored by the tasks on suicide, and by custom ones, which may be about suicide. */
    public Scores withoutSuicide() {
        Predicate<String> ofSuicide = signal -> !Measures.isBuiltIn(signal) || Task.concernsSuicide(signal);
        var others = new LinkedHashMap<>(probabilities);
        others.keySet().removeIf(ofSuicide);
        return new Scores(others, signals.stream().filter(ofSuicide.negate()).toList(), embedding);
    }
}
