package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Two models' decisions on the same weighted texts. Both are judged on the same resamples, so that their difference has
 * an interval too. A set of labels is a mask with a bit for each.
 */
public final class ModelComparison {
    /** The label of a figure that is about them all. */
    public static final int ALL = -1;

    /**
     * One text, with its label and the two answers that are compared.
     *
     * @param group rows of one, such as the copies of a text, are drawn together; numbered from 0 with no gap
     */
    public record Row(long actual, long first, long second, double weight, int group) {}

    /** An undefined estimate is null. The difference is the first less the second. */
    public record Figure(
            int label,
            String metric,
            @Nullable Estimate first,
            @Nullable Estimate second,
            @Nullable Estimate difference) {}

    private record Tally(List<WeightedCounts> labels, double accuracy) {
        double macro(ToDoubleFunction<WeightedCounts> metric) {
            return WeightedCounts.macro(labels.stream(), metric);
        }
    }

    private record Both(Tally first, Tally second) {}

    private final int labels;
    private final Both whole;
    private final List<Both> resampled;

    public ModelComparison(List<Row> rows, int labels, int resamples, long seed) {
        this.labels = labels;
        Row[] all = rows.toArray(Row[]::new);
        var once = new int[rows.stream().mapToInt(Row::group).max().orElseThrow() + 1];
        Arrays.fill(once, 1);
        whole = tally(all, once);
        resampled = Arrays.stream(new SplittableRandom(seed).longs(resamples).toArray())
                .parallel()
                .mapToObj(each -> tally(all, draw(once.length, new SplittableRandom(each))))
                .toList();
    }

    /** Those about all labels come first. */
    public List<Figure> figures() {
        var figures = new ArrayList<>(List.of(
                figure(ALL, "macro_f1", tally -> tally.macro(WeightedCounts::f1)),
                figure(ALL, "macro_recall", tally -> tally.macro(WeightedCounts::recall)),
                figure(ALL, "accuracy", Tally::accuracy)));
        IntStream.range(0, labels).forEach(label -> {
            figures.add(
                    figure(label, "share", tally -> tally.labels().get(label).actualShare()));
            figures.add(figure(
                    label, "precision", tally -> tally.labels().get(label).precision()));
            figures.add(
                    figure(label, "recall", tally -> tally.labels().get(label).recall()));
            figures.add(figure(label, "f1", tally -> tally.labels().get(label).f1()));
            figures.add(figure(
                    label, "share_error", tally -> tally.labels().get(label).prevalenceError()));
        });
        return figures;
    }

    private Figure figure(int label, String metric, ToDoubleFunction<Tally> statistic) {
        return new Figure(
                label,
                metric,
                estimate(both -> statistic.applyAsDouble(both.first())),
                estimate(both -> statistic.applyAsDouble(both.second())),
                estimate(both -> statistic.applyAsDouble(both.first()) - statistic.applyAsDouble(both.second())));
    }

    private @Nullable Estimate estimate(ToDoubleFunction<Both> statistic) {
        return Bootstrap.interval(
                statistic.applyAsDouble(whole), resampled.stream().mapToDouble(statistic));
    }

    private static int[] draw(int groups, SplittableRandom random) {
        var times = new int[groups];
        for (int drawn = 0; drawn < groups; drawn++) {
            times[random.nextInt(groups)]++;
        }
        return times;
    }

    private Both tally(Row[] rows, int[] timesOfGroup) {
        var first = new Sums(labels);
        var second = new Sums(labels);
        for (Row row : rows) {
            int times = timesOfGroup[row.group()];
            if (times > 0) {
                first.add(row.actual(), row.first(), times * row.weight());
                second.add(row.actual(), row.second(), times * row.weight());
            }
        }
        return new Both(first.tally(), second.tally());
    }

    private static final class Sums {
        private final double[] hits;
        private final double[] falseAlarms;
        private final double[] misses;
        private double right;
        private double total;

        Sums(int labels) {
            hits = new double[labels];
            falseAlarms = new double[labels];
            misses = new double[labels];
        }

        void add(long actual, long predicted, double weight) {
            add(hits, actual & predicted, weight);
            add(falseAlarms, predicted & ~actual, weight);
            add(misses, actual & ~predicted, weight);
            right += actual == predicted ? weight : 0;
            total += weight;
        }

        private static void add(double[] sums, long mask, double weight) {
            for (long left = mask; left != 0; left &= left - 1) {
                sums[Long.numberOfTrailingZeros(left)] += weight;
            }
        }

        Tally tally() {
            return new Tally(
                    IntStream.range(0, hits.length)
                            .mapToObj(label -> new WeightedCounts(
                                    hits[label],
                                    falseAlarms[label],
                                    misses[label],
                                    total - hits[label] - falseAlarms[label] - misses[label]))
                            .toList(),
                    right / total);
        }
    }
}
