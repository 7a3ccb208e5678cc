package org.tidewatch.research.heads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.evaluation.Estimate;
import org.tidewatch.research.evaluation.ModelComparison;

/** How the head and the baseline did on one part. */
public final class HeldOutResults {
    private static final int RESAMPLES = 2000;

    /** The label is empty for a figure about them all. The gain is the head's less the baseline's. */
    public record Figure(
            String label,
            String metric,
            @Nullable Estimate head,
            @Nullable Estimate baseline,
            @Nullable Estimate gain) {}

    /** What the head says of one text and one label. */
    public record Prediction(
            String part,
            TrainingExample example,
            String label,
            boolean actual,
            double probability,
            boolean predicted) {}

    /** A model's probabilities and decisions for a part. */
    @SuppressWarnings("ArrayRecordComponent")
    record Answers(double[][] probabilities, long[] decisions) {
        Answers(double[][] probabilities, Classifier classifier) {
            this(
                    probabilities,
                    Arrays.stream(probabilities)
                            .mapToLong(classifier.thresholds()::decide)
                            .toArray());
        }
    }

    private final String name;
    private final List<String> labels;
    private final ExampleSet part;
    private final Answers head;
    private final List<Figure> figures;

    HeldOutResults(String name, Corpus corpus, ExampleSet part, Answers head, Answers baseline, long seed) {
        this.name = name;
        this.labels = corpus.labels();
        this.part = part;
        this.head = head;
        long[] actual = corpus.masksOf(part);
        // As in an evaluation: where no text has two labels, having none is a class like the rest.
        boolean noneIsAClass = Arrays.stream(actual).allMatch(mask -> Long.bitCount(mask) < 2)
                && Arrays.stream(actual).anyMatch(mask -> mask == 0);
        var judged = new ArrayList<>(labels);
        long none = noneIsAClass ? 1L << labels.size() : 0;
        if (noneIsAClass) {
            judged.add("none");
        }
        List<ModelComparison.Row> rows = IntStream.range(0, actual.length)
                .mapToObj(row -> new ModelComparison.Row(
                        or(actual[row], none),
                        or(head.decisions()[row], none),
                        or(baseline.decisions()[row], none),
                        part.examples().get(row).weight(),
                        part.groupOf(row)))
                .toList();
        figures = new ModelComparison(rows, judged.size(), RESAMPLES, seed)
                .figures().stream()
                        .map(figure -> new Figure(
                                figure.label() == ModelComparison.ALL ? "" : judged.get(figure.label()),
                                figure.metric(),
                                figure.first(),
                                figure.second(),
                                figure.difference()))
                        .toList();
    }

    private static long or(long mask, long ifEmpty) {
        return mask == 0 ? ifEmpty : mask;
    }

    /** {@code cross-validation} or {@code test}. */
    public String name() {
        return name;
    }

    public List<Figure> figures() {
        return figures;
    }

    public Figure figure(String label, String metric) {
        return figures.stream()
                .filter(figure ->
                        figure.label().equals(label) && figure.metric().equals(metric))
                .findFirst()
                .orElseThrow();
    }

    /** In the order of the file. */
    public Stream<Prediction> predictions() {
        return IntStream.range(0, part.size())
                .boxed()
                .sorted(Comparator.comparingLong(row -> part.examples().get(row).line()))
                .flatMap(row -> IntStream.range(0, labels.size()).mapToObj(label -> predictionOf(row, label)));
    }

    private Prediction predictionOf(int row, int label) {
        TrainingExample example = part.examples().get(row);
        return new Prediction(
                name,
                example,
                labels.get(label),
                example.labels().contains(labels.get(label)),
                head.probabilities()[row][label],
                (head.decisions()[row] >> label & 1) == 1);
    }
}
