package org.tidewatch.core.validation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found when a category's signal was made. It holds nothing of any one post.
 *
 * @param made an instant, as ISO 8601 writes it
 * @param dataSet the name of the one whose posts it was tried on, or the names of those that it was trained and tested on
 * @param tried how many posts the shares rest on; 0 for a signal that was trained
 * @param quality null unless it was trained
 */
public record SignalReport(
        String made,
        String dataSet,
        int tried,
        List<Share> shares,
        @Nullable Quality quality,
        List<String> notes) {
    /** The tried posts that a label counts, and the share of all posts that they stand for. */
    public record Share(String label, int posts, Interval share) {}

    /**
     * How a trained signal did on the test samples.
     *
     * @param labelling changes whenever a label does
     * @param random the random posts that it learned from, beside the {@code picked} ones
     * @param tested the labelled test posts
     * @param skipped the test posts that every coder passed over
     * @param lost the labelled posts whose text was no longer held
     */
    public record Quality(
            String labelling, int random, int picked, int tested, int skipped, int lost, List<LabelQuality> labels) {}

    /**
     * One label's result.
     *
     * @param found the test posts to which the coders gave it
     * @param measured null where the test posts are too few
     */
    public record LabelQuality(
            String label, int found, @Nullable Measured measured) {}

    /**
     * The signal beside the baseline, which learns from the same labels by counting words.
     *
     * @param given the share of the posts to which the coders gave the label
     * @param counted the share that the signal counts
     * @param gain the signal's F1 less the baseline's
     */
    public record Measured(Interval given, Interval counted, Hits signal, Hits baseline, Interval gain) {}

    /** The precision is null where no test post was counted. */
    public record Hits(@Nullable Interval precision, Interval recall, Interval f1) {}
}
