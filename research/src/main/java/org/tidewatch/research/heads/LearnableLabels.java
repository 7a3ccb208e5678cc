package org.tidewatch.research.heads;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.research.evaluation.Omissions;

/**
 * A corpus without the labels that too few texts have, or too few lack, for cross-validation. A sample of real posts
 * nearly always has such a label, and the others can still be learned.
 *
 * @param notes say what was left out, and what that means for the head
 */
record LearnableLabels(Corpus corpus, List<String> notes) {
    /** Fails if no label is left. */
    static LearnableLabels of(
            List<TrainingExample> examples, boolean independent, TrainingRequest request, Omissions omissions) {
        double testShare = requireNonNullElse(request.testShare(), 0.0);
        var notes = new ArrayList<String>();
        List<TrainingExample> kept = examples;
        boolean eachAlone = independent;
        // Leaving a label out changes the split, which can leave another one short.
        while (true) {
            var copies = new Omissions();
            Corpus corpus = Corpus.of(kept, eachAlone, testShare, request.seed(), copies);
            Map<String, String> shortages = corpus.shortagesFor(request.folds());
            if (shortages.isEmpty()) {
                omissions.addAll(copies);
                return new LearnableLabels(corpus, notes);
            }
            if (shortages.size() == corpus.labels().size()) {
                corpus.requireEnoughFor(request.folds());
            }
            eachAlone = !corpus.exclusive() || corpus.labels().size() - shortages.size() < 2;
            String consequence = eachAlone
                    ? ""
                    : " Its posts will be given another label, which the figures do not count as errors.";
            shortages.forEach((label, shortage) ->
                    notes.add("The head lacks the label %s. %s%s".formatted(label, shortage, consequence)));
            kept = without(shortages.keySet(), kept, eachAlone, omissions);
        }
    }

    /** Among exclusive labels a text must have one, so a text that loses its label is left out. */
    private static List<TrainingExample> without(
            Set<String> rare, List<TrainingExample> examples, boolean independent, Omissions omissions) {
        var kept = new ArrayList<TrainingExample>();
        for (TrainingExample row : examples) {
            var labels = new HashSet<>(row.labels());
            if (labels.removeAll(rare) && !independent) {
                omissions.add("a label that is too rare to learn", row.line());
            } else {
                kept.add(new TrainingExample(
                        row.line(), row.text(), Set.copyOf(labels), row.weight(), row.test(), row.picked()));
            }
        }
        return kept;
    }
}
