package org.tidewatch.research.categories;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.heads.ExampleSet;
import org.tidewatch.research.heads.HeadTrainer;
import org.tidewatch.research.heads.Training;
import org.tidewatch.research.heads.TrainingRequest;
import org.tidewatch.research.labels.LabelledText;
import org.tidewatch.research.labels.LabelledTexts;
import org.tidewatch.scorer.custom.CustomSignal;

/** Trains a category's signal, and measures it on the test posts alone. */
public record CategoryTraining(CustomSignal signal, List<SignalReport.LabelQuality> labels, List<String> notes) {
    /** So many posts must have a label, and so many lack it, to train on it, and again to measure it. */
    public static final int LEAST = 10;

    public static CategoryTraining run(
            Category category, List<LabelledPost> posts, EncoderChoice encoder, ProgressListener progress) {
        requireEnough(
                category,
                posts.stream().filter(post -> post.purpose() != Purpose.TEST).toList());
        // The trainer reads some spellings in a way of its own, such as "no" and "na", so it is given none of the
        // team's.
        var mapping = new HashMap<String, String>();
        var rows = new ArrayList<LabelledText>();
        for (LabelledPost post : posts) {
            List<List<String>> codings = post.codings().stream()
                    .map(coding -> spellingsOf(coding, category, mapping))
                    .toList();
            rows.add(new LabelledText(
                    rows.size() + 1,
                    new Passage(post.text(), null),
                    codings,
                    post.weight(),
                    post.purpose() == Purpose.TEST,
                    null,
                    post.purpose() == Purpose.PICKED));
        }
        var request = new TrainingRequest(
                CategorySignals.newSignal(category),
                mapping,
                !category.exclusive(),
                0.0,
                TrainingRequest.USUAL_FOLDS,
                1);
        HeadTrainer.Result result = HeadTrainer.run(request, new LabelledTexts(rows), null, encoder, progress);
        Training training = result.report().training();
        var test = new TestResults(training, posts);
        return new CategoryTraining(
                result.signal(),
                category.labels().stream()
                        .map(label -> test.of(label, category.signal(label)))
                        .toList(),
                notesOn(category, training));
    }

    private static List<String> spellingsOf(Set<String> coding, Category category, Map<String, String> mapping) {
        var spellings = new ArrayList<String>();
        for (int i = 0; i < category.labels().size(); i++) {
            if (coding.contains(category.signals().get(i))) {
                mapping.put("label " + i, category.labels().get(i));
                spellings.add("label " + i);
            }
        }
        return spellings.isEmpty() ? List.of("none") : spellings;
    }

    private static void requireEnough(Category category, List<LabelledPost> posts) {
        var counts = new ArrayList<String>();
        for (String label : category.labels()) {
            long with = different(posts, post -> post.votesFor(category.signal(label)) > 0);
            long without = different(posts, post -> post.votesFor(category.signal(label)) < 1);
            if (Math.min(with, without) >= LEAST) {
                return;
            }
            counts.add("%s with %s and %s without".formatted(with, label, without));
        }
        throw new TidewatchException(
                ("Too few labels to train. It takes %s different training posts with a label and %1$s"
                                + " without, and there are %s. Label more training posts.")
                        .formatted(LEAST, String.join("; ", counts)));
    }

    private static long different(List<LabelledPost> posts, Predicate<LabelledPost> condition) {
        return posts.stream()
                .filter(condition)
                .map(post -> ExampleSet.keyOf(post.text()))
                .distinct()
                .count();
    }

    private static List<String> notesOn(Category category, Training training) {
        var notes = new ArrayList<String>();
        for (String label : category.labels()) {
            if (!training.corpus().labels().contains(label)) {
                notes.add("The signal lacks the label %s, because too few training posts have it, or too few lack it."
                                .formatted(label)
                        + (training.corpus().exclusive()
                                ? " Its posts will be counted under other labels, and the figures here leave those errors out."
                                : ""));
            }
        }
        if (!training.corpus().hasEnoughAtRandom(training.folds())) {
            notes.add("Too few random training posts have each label, so picked posts helped to set the thresholds."
                    + " The signal may count too many or too few. Label more random training posts.");
        }
        return notes;
    }
}
