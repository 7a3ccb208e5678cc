package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.tidewatch.research.Cancellation;

/** The weight of each kind of outcome among some texts. Nothing here depends on the order of a file's rows. */
final class OutcomeCounts {
    private final List<TextOutcome> kinds;
    private final double[] weights;

    /** By signal, the share of all posts that the model flagged, where that is known and need not be estimated. */
    private final Map<String, Double> predictedShares;

    private OutcomeCounts(List<TextOutcome> kinds, double[] weights, Map<String, Double> predictedShares) {
        this.kinds = kinds;
        this.weights = weights;
        this.predictedShares = predictedShares;
    }

    static OutcomeCounts of(List<JudgedText> texts, Map<String, Double> predictedShares) {
        var byKind = new TreeMap<TextOutcome, Double>(Comparator.comparing(
                kind -> TextOutcome.spell(kind.actual()) + " " + TextOutcome.spell(kind.predicted())));
        texts.stream()
                .flatMap(text -> text.outcomes().stream()
                        .map(outcome -> Map.entry(
                                outcome, text.weight() / text.outcomes().size())))
                .collect(Collectors.groupingBy(Map.Entry::getKey, Collectors.summingDouble(Map.Entry::getValue)))
                .forEach(byKind::put);
        return new OutcomeCounts(
                List.copyOf(byKind.keySet()),
                byKind.values().stream().mapToDouble(Double::doubleValue).toArray(),
                predictedShares);
    }

    /** Draws the texts that these counts were made of with replacement, from each stratum as many as it has. */
    List<OutcomeCounts> resample(List<JudgedText> texts, int times, long seed) {
        var places = new HashMap<TextOutcome, Integer>();
        kinds.forEach(kind -> places.put(kind, places.size()));
        List<Stratum> strata = texts.stream()
                .collect(Collectors.groupingBy(JudgedText::stratum, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(members -> new Stratum(members, places))
                .toList();
        var random = new Random(seed);
        var samples = new ArrayList<OutcomeCounts>();
        while (samples.size() < times) {
            Cancellation.check();
            var drawn = new double[kinds.size()];
            strata.forEach(stratum -> stratum.drawInto(drawn, random));
            samples.add(new OutcomeCounts(kinds, drawn, predictedShares));
        }
        return samples;
    }

    double count(Predicate<TextOutcome> condition) {
        double count = 0;
        for (int kind = 0; kind < weights.length; kind++) {
            if (condition.test(kinds.get(kind))) {
                count += weights[kind];
            }
        }
        return count;
    }

    WeightedCounts counts(String label) {
        var cells = new double[4];
        for (int kind = 0; kind < weights.length; kind++) {
            TextOutcome outcome = kinds.get(kind);
            cells[
                            (TextOutcome.has(outcome.predicted(), label) ? 0 : 2)
                                    + (TextOutcome.has(outcome.actual(), label) ? 0 : 1)] +=
                    weights[kind];
        }
        var counts = new WeightedCounts(cells[0], cells[1], cells[2], cells[3]);
        Double share = predictedShares.get(label);
        return share == null ? counts : counts.withPredictedShare(share);
    }

    /** The share of texts whose signals are all right. */
    double accuracy() {
        return count(outcome -> outcome.actual().equals(outcome.predicted())) / count(outcome -> true);
    }

    double macro(List<String> labels, ToDoubleFunction<WeightedCounts> metric) {
        return WeightedCounts.macro(labels.stream().map(this::counts), metric);
    }

    /** The commonest set of true signals. */
    Set<String> majority() {
        return kinds.stream()
                .map(TextOutcome::actual)
                .max(Comparator.comparingDouble(
                        signals -> count(outcome -> outcome.actual().equals(signals))))
                .orElseThrow();
    }

    OutcomeCounts alwaysPredicting(Set<String> signals) {
        return new OutcomeCounts(
                kinds.stream()
                        .map(kind -> new TextOutcome(kind.actual(), signals))
                        .toList(),
                weights,
                Map.of());
    }

    /** The texts of one stratum, in arrays that are quick to draw from. */
    private static final class Stratum {
        private final int[][] kindsOfText;
        private final double[] weightOfEach;

        Stratum(List<JudgedText> texts, Map<TextOutcome, Integer> places) {
            List<Map.Entry<int[], Double>> sorted = texts.stream()
                    .map(text -> Map.entry(
                            text.outcomes().stream()
                                    .map(places::get)
                                    .mapToInt(Integer::intValue)
                                    .toArray(),
                            text.weight() / text.outcomes().size()))
                    .sorted(Map.Entry.<int[], Double>comparingByKey(Arrays::compare)
                            .thenComparing(Map.Entry.comparingByValue()))
                    .toList();
            kindsOfText = sorted.stream().map(Map.Entry::getKey).toArray(int[][]::new);
            weightOfEach = sorted.stream().mapToDouble(Map.Entry::getValue).toArray();
        }

        void drawInto(double[] weights, Random random) {
            for (int drawn = 0; drawn < kindsOfText.length; drawn++) {
                int text = random.nextInt(kindsOfText.length);
                for (int kind : kindsOfText[text]) {
                    weights[kind] += weightOfEach[text];
                }
            }
        }
    }
}
