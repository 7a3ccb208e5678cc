package org.tidewatch.core.validation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One signal's precision and recall in the posts that a sample was drawn from. Each is null where it is undefined. */
public record Accuracy(
        @Nullable Interval precision, @Nullable Interval recall) {
    /**
     * The estimates that {@link Correction} makes, for a sample that has left the store.
     *
     * @param posts with the inverses of {@link Frame#weightsOf} as their inclusion
     * @param flaggedShare of all the posts, or null to estimate it from the sample
     */
    public static Accuracy of(List<Coded> posts, String signal, @Nullable Interval flaggedShare) {
        var flagged = new Side(posts, signal, true, stratum -> 1);
        var others = new Side(posts, signal, false, stratum -> 1);
        if (flagged.labelled() == 0 || others.labelled() == 0) {
            return new Accuracy(flagged.labelled() == 0 ? null : flagged.share(), null);
        }
        Interval share = flaggedShare != null
                ? flaggedShare
                : Interval.ofShare(
                        flagged.posts() / (flagged.posts() + others.posts()), flagged.worth() + others.worth());
        Interval recall = Interval.of(List.of(share, flagged.share(), others.share()), Correction::recall);
        return new Accuracy(
                flagged.share(),
                Double.isNaN(recall.value() + recall.low() + recall.high()) ? null : recall.within(0, 1));
    }
}
