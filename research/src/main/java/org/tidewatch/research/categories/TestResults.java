package org.tidewatch.research.categories;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.research.evaluation.Estimate;
import org.tidewatch.research.heads.HeldOutResults;
import org.tidewatch.research.heads.Training;

/**
 * A training's figures on its test part. Resampling gives too narrow an interval where few posts were misjudged, and
 * none where none was. So each is widened to that of a share of as many posts.
 */
final class TestResults {
    private final Training training;
    private final List<LabelledPost> posts;

    TestResults(Training training, List<LabelledPost> all) {
        this.training = training;
        this.posts = all.stream().filter(post -> post.purpose() == Purpose.TEST).toList();
    }

    SignalReport.LabelQuality of(String label, String signal) {
        double with = posts.stream().mapToDouble(post -> post.votesFor(signal)).sum();
        boolean enough = Math.min(with, posts.size() - with) >= CategoryTraining.LEAST
                && training.corpus().labels().contains(label)
                && training.corpus().test().size() > 0;
        return new SignalReport.LabelQuality(label, (int) with, enough ? measure(label) : null);
    }

    private SignalReport.@Nullable Measured measure(String label) {
        HeldOutResults test = training.heldOutResults().get(1);
        Estimate given = test.figure(label, "share").head();
        Estimate error = test.figure(label, "share_error").head();
        Estimate gain = test.figure(label, "f1").gain();
        if (given == null || error == null || gain == null) {
            return null;
        }
        double worth =
                Weights.of(posts.stream().mapToDouble(LabelledPost::weight)).worth();
        double found = given.value() * worth;
        return new SignalReport.Measured(
                Interval.ofShare(given.value(), worth),
                Interval.ofShare(Math.min(1, Math.max(0, given.value() + error.value())), worth),
                hits(metric -> test.figure(label, metric).head(), found),
                hits(metric -> test.figure(label, metric).baseline(), found),
                new Interval(gain.value(), gain.low(), gain.high()));
    }

    private static SignalReport.Hits hits(Function<String, @Nullable Estimate> figures, double found) {
        Estimate precision = figures.apply("precision");
        Estimate recall = requireNonNull(figures.apply("recall"));
        Estimate f1 = requireNonNull(figures.apply("f1"));
        double right = recall.value() * found;
        // F1 rises with the share of right decisions among the posts that either side gave the label.
        double overlap = f1.value() / (2 - f1.value());
        Interval ofOverlap = Interval.ofShare(overlap, right == 0 ? found : right / overlap);
        return new SignalReport.Hits(
                precision == null
                        ? null
                        : widened(
                                precision,
                                Interval.ofShare(precision.value(), right == 0 ? 1 : right / precision.value())),
                widened(recall, Interval.ofShare(recall.value(), found)),
                widened(f1, new Interval(f1.value(), f1Of(ofOverlap.low()), f1Of(ofOverlap.high()))));
    }

    private static double f1Of(double overlap) {
        return 2 * overlap / (1 + overlap);
    }

    private static Interval widened(Estimate resampled, Interval least) {
        return new Interval(
                resampled.value(), Math.min(resampled.low(), least.low()), Math.max(resampled.high(), least.high()));
    }
}
