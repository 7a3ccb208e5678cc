package org.tidewatch.scorer.routing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.scorer.model.Head;

/**
 * How one task is scored for the posts of some languages.
 *
 * @param languages may hold {@code und}
 * @param query null if every post is read
 * @param screen decides what is off the topic of suicide, leaving the categories of the rest to the main model
 */
public record Route(
        List<String> languages,
        @Nullable QueryMatcher query,
        Reading main,
        @Nullable Reading screen) {
    private static final String OTHER = Task.SUICIDE.signal("other");

    /** @param model its place in the scoring plan */
    record Reading(int model, Head head) {}

    public boolean uses(int model) {
        return main.model() == model || (screen != null && screen.model() == model);
    }

    /** Those that it measures. */
    List<String> signals() {
        var signals = new ArrayList<>(main.head().signals());
        if (screen != null) {
            signals.addAll(List.of(OTHER, Head.OFF_TOPIC, Measures.SUICIDE_RELATED));
        }
        return signals;
    }

    /** Takes the post's row from each model that this uses. */
    public Scores score(IntFunction<float[]> rows) {
        Scores scores = main.head().score(rows.apply(main.model()));
        return screen == null ? scores : screened(screen.head().score(rows.apply(screen.model())), scores);
    }

    /** What the screen lets through and the main model puts in no category is {@code other}. */
    private static Scores screened(Scores screen, Scores main) {
        float offTopic = Objects.requireNonNull(screen.probabilities().get(Head.OFF_TOPIC));
        var probabilities = new LinkedHashMap<String, Float>();
        String category = OTHER;
        float rest = 1 - offTopic;
        for (var label : main.probabilities().entrySet()) {
            if (!List.of(OTHER, Head.OFF_TOPIC, Measures.SUICIDE_RELATED).contains(label.getKey())) {
                probabilities.put(label.getKey(), (1 - offTopic) * label.getValue());
                rest -= (1 - offTopic) * label.getValue();
                category = main.signals().contains(label.getKey()) ? label.getKey() : category;
            }
        }
        probabilities.put(OTHER, Math.max(0, rest));
        probabilities.put(Head.OFF_TOPIC, offTopic);
        return new Scores(
                probabilities,
                screen.signals().contains(Head.OFF_TOPIC)
                        ? List.of(Head.OFF_TOPIC)
                        : List.of(category, Measures.SUICIDE_RELATED));
    }
}
