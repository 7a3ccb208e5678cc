package org.tidewatch.research.categories;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.signal.Category;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.model.Activations;

/**
 * Picks the posts whose labels would teach most. The labels take turns: each takes the post nearest to its threshold or,
 * while the signal lacks it, the one nearest in meaning to it. A post that is much like one already taken is passed over.
 */
public final class InformativePosts {
    private static final double ALIKE = 0.9;

    private InformativePosts() {}

    /** The signal is null before the first training. */
    public static List<Preview.Post> pick(
            Category category,
            @Nullable CustomSignal signal,
            List<Preview.Post> candidates,
            int count,
            EncoderChoice encoder,
            ProgressListener progress) {
        try (Embedder embedder = encoder.open()) {
            List<float[]> embeddings = Embeddings.of(candidates, embedder, progress);
            // A signal that was fitted to another encoder says nothing of these embeddings.
            CustomSignal usable = signal != null
                            && signal.method() instanceof Method.Linear linear
                            && linear.encoder().checksum().equals(embedder.id().checksum())
                    ? signal
                    : null;
            var turns = new ArrayList<Iterator<Integer>>();
            for (String label : category.labels()) {
                double[] distances = embeddings.stream()
                        .mapToDouble(distanceFor(label, category, usable, embedder))
                        .toArray();
                turns.add(IntStream.range(0, distances.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(post -> distances[post]))
                        .iterator());
            }
            return takeInTurn(turns, embeddings, count).stream()
                    .map(candidates::get)
                    .toList();
        }
    }

    private static List<Integer> takeInTurn(List<Iterator<Integer>> turns, List<float[]> embeddings, int count) {
        var taken = new ArrayList<Integer>();
        for (int turn = 0; taken.size() < count && turns.stream().anyMatch(Iterator::hasNext); turn++) {
            Iterator<Integer> nearestFirst = turns.get(turn % turns.size());
            while (nearestFirst.hasNext()) {
                int post = nearestFirst.next();
                if (taken.stream()
                        .allMatch(other -> Activations.dot(embeddings.get(other), embeddings.get(post)) < ALIKE)) {
                    taken.add(post);
                    break;
                }
            }
        }
        return taken;
    }

    private static ToDoubleFunction<float[]> distanceFor(
            String label, Category category, @Nullable CustomSignal signal, Embedder embedder) {
        if (signal == null || !signal.signals().contains(category.signal(label))) {
            String meaning = label.replace('_', ' ') + ". " + category.meaningOf(label);
            float[] described = embedder.embed(List.of(meaning))[0];
            return embedding -> -Activations.dot(described, embedding);
        }
        var map = new LinearMap((Method.Linear) signal.method(), signal.output());
        int place = signal.signals().indexOf(category.signal(label));
        return embedding -> Math.abs(margin(signal, map.scores(embedding), place));
    }

    /** Zero where the decision on a label turns. */
    private static double margin(CustomSignal signal, float[] scores, int label) {
        double threshold = signal.labels().get(label).threshold();
        if (signal.output() != CustomSignal.Output.SOFTMAX) {
            return Math.log(scores[label] / (1 - scores[label]) * (1 - threshold) / threshold);
        }
        double rival = IntStream.range(0, scores.length)
                .filter(other -> other != label)
                .mapToDouble(other -> scores[other] / signal.labels().get(other).threshold())
                .max()
                .orElseThrow();
        return Math.log(scores[label] / threshold / rival);
    }
}
