package org.tidewatch.research.heads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tidewatch.research.heads.HeldOutResults.Answers;
import org.tidewatch.research.learning.BagOfWords;
import org.tidewatch.research.learning.Features;
import org.tidewatch.research.learning.Folds;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/**
 * The protocol: everything is chosen by cross-validation on the training part, and the test part is run once. The head
 * that is kept is the one that was tested.
 *
 * @param heldOutResults the cross-validation, and then the test if there is a test part
 */
public record Training(Corpus corpus, int folds, long seed, Classifier head, List<HeldOutResults> heldOutResults) {
    private static final int MIN_TEXTS_OF_A_TERM = 2;

    /** Needs an embedding for each of the corpus's texts. */
    public static Training run(Corpus corpus, Map<String, float[]> embeddings, int folds, long seed) {
        corpus.requireEnoughFor(folds);
        ExampleSet training = corpus.training();
        ExampleSet test = corpus.test();
        var shares = new double[folds];
        Arrays.fill(shares, 1);
        Folds division = training.divide(shares, seed);

        var head = new Classifier(corpus, embedded(training, embeddings), division);
        List<List<String>> terms = termsOf(training);
        var bag = new BagOfWords(terms, MIN_TEXTS_OF_A_TERM);
        var baseline = new Classifier(corpus, Features.sparse(bag.weigh(terms)), division);

        var heldOutResults = new ArrayList<HeldOutResults>();
        heldOutResults.add(new HeldOutResults(
                "cross-validation",
                corpus,
                training,
                new Answers(head.heldOut(), head),
                new Answers(baseline.heldOut(), baseline),
                seed));
        if (test.size() > 0) {
            heldOutResults.add(new HeldOutResults(
                    "test",
                    corpus,
                    test,
                    new Answers(head.probabilities(embedded(test, embeddings)), head),
                    new Answers(baseline.probabilities(Features.sparse(bag.weigh(termsOf(test)))), baseline),
                    seed));
        }
        return new Training(corpus, folds, seed, head, List.copyOf(heldOutResults));
    }

    /** With their thresholds. */
    public List<Label> labels() {
        return IntStream.range(0, corpus.labels().size())
                .mapToObj(label -> new Label(
                        corpus.labels().get(label), (float) head.thresholds().values()[label]))
                .toList();
    }

    private static Features embedded(ExampleSet part, Map<String, float[]> embeddings) {
        return Features.dense(part.texts().stream().map(embeddings::get).toArray(float[][]::new));
    }

    private static List<List<String>> termsOf(ExampleSet part) {
        return part.texts().parallelStream().map(BagOfWords::wordsAndPairs).toList();
    }
}
