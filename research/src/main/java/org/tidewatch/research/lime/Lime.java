package org.tidewatch.research.lime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

/**
 * Scores copies of a text with words deleted, and fits each signal's score to the words that were kept. It asks nothing
 * of a model but its scores, so it serves any signal, and one set of copies serves them all.
 *
 * @param samples the most copies to score. A text with few words has fewer, and is explained with no sampling error.
 */
public record Lime(int samples, long seed) {
    public static final int USUAL_SAMPLES = 1000;
    public static final int FEWEST_SAMPLES = 200;
    /** Later words stay in every copy, and get no weight. */
    public static final int MOST_WORDS = 200;

    public static final int MOST_CHARACTERS = 20_000;

    private static final String OFF_TOPIC = Task.SUICIDE.signal("off_topic");

    public Lime {
        if (samples < FEWEST_SAMPLES) {
            throw new IllegalArgumentException("Too few samples: " + samples);
        }
    }

    /** Why a text is too long to explain, if it is. */
    public static Optional<String> excessOf(String text) {
        return text.length() > MOST_CHARACTERS
                ? Optional.of("has %s characters, and the limit is %s".formatted(text.length(), MOST_CHARACTERS))
                : Optional.empty();
    }

    /**
     * The result depends on the text, the samples and the seed alone. A signal is explained from the part that its model
     * reads, since deleting a word from the whole would bring unread ones into view.
     *
     * @param inputOf as in {@link Scorer#inputOf}
     */
    public ExplainedText explain(
            Passage passage,
            Function<List<Passage>, List<Scores>> scorer,
            BiFunction<Passage, String, Object> inputOf) {
        excessOf(passage.text()).ifPresent(excess -> {
            throw new TidewatchException("The text " + excess + ".");
        });
        var whole = new SplitText(passage.text());
        Scores original = scorer.apply(List.of(passage)).get(0);
        List<String> names = List.copyOf(probabilitiesOf(original).keySet());
        var byPart = new TreeMap<String, List<String>>();
        for (String signal : names) {
            String scored = signal.equals(Measures.SUICIDE_RELATED) ? OFF_TOPIC : signal;
            Object input = inputOf.apply(passage, scored);
            String part = whole.shortestBeginning(
                    beginning -> input.equals(inputOf.apply(new Passage(beginning, passage.language()), scored)));
            byPart.computeIfAbsent(part, unused -> new ArrayList<>()).add(signal);
        }
        var signals = new ArrayList<Attribution>();
        int copies = 1;
        for (var part : byPart.entrySet()) {
            Fitted fitted = fit(new Passage(part.getKey(), passage.language()), part.getValue(), original, scorer);
            signals.addAll(fitted.signals());
            copies += fitted.copies() - 1;
        }
        signals.sort(Comparator.comparing(signal -> names.indexOf(signal.signal())));
        return ExplainedText.of(whole, passage.language(), copies, signals);
    }

    private record Fitted(int copies, List<Attribution> signals) {}

    private Fitted fit(
            Passage passage, List<String> names, Scores original, Function<List<Passage>, List<Scores>> scorer) {
        var text = new SplitText(passage.text());
        int words = Math.min(text.words().size(), MOST_WORDS);
        Map<BitSet, Double> deletions = Neighbourhood.of(words, samples, seed);
        var copies = new ArrayList<>(List.of(probabilitiesOf(original)));
        List<Passage> shortened = deletions.keySet().stream()
                .skip(1)
                .map(deleted -> new Passage(text.without(deleted), passage.language()))
                .toList();
        scorer.apply(shortened).forEach(scores -> copies.add(probabilitiesOf(scores)));

        List<BitSet> sets = List.copyOf(deletions.keySet());
        var surrogates = new HashMap<List<Integer>, Surrogate>();
        var signals = new ArrayList<Attribution>();
        for (String signal : names) {
            // A copy outside a signal's query or sample has no score, which is not a score of 0. A blank one's is 0,
            // and so is a reporting signal of a copy that is no longer about suicide.
            String shared = Task.REPORTING.signals().contains(signal) ? OFF_TOPIC : signal;
            List<Integer> read = IntStream.range(0, copies.size())
                    .filter(copy -> words == 1 || copies.get(copy).containsKey(shared))
                    .boxed()
                    .toList();
            Surrogate.Line line = surrogates
                    .computeIfAbsent(
                            read,
                            unused -> new Surrogate(
                                    words, read.stream().map(sets::get).toList(), deletions))
                    .fit(read.stream()
                            .mapToDouble(copy -> copies.get(copy).getOrDefault(signal, 0f))
                            .toArray());
            boolean counted = original.signals().contains(signal);
            float score = requireNonNull(copies.get(0).get(signal));
            signals.add(new Attribution(
                    signal,
                    score,
                    counted,
                    line.intercept(),
                    line.fit(),
                    passage.text().length(),
                    line.weights()));
        }
        return new Fitted(copies.size(), signals);
    }

    private static Map<String, Float> probabilitiesOf(Scores scores) {
        Float offTopic = scores.probabilities().get(OFF_TOPIC);
        if (offTopic == null) {
            return scores.probabilities();
        }
        var all = new LinkedHashMap<>(scores.probabilities());
        all.putIfAbsent(Measures.SUICIDE_RELATED, 1 - offTopic);
        return all;
    }
}
