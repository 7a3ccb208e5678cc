package org.tidewatch.core.validation;

import java.util.List;

/**
 * A sample's labelled posts, counted for one signal. They are not weighted, so their ratios are no estimates.
 *
 * @param flagged those that the model flagged
 * @param found those to which the coders gave the signal, or one of two who have not resolved it
 * @param missed those that were found and not flagged
 */
public record LabelCounts(long labelled, long flagged, long found, long missed) {
    public static LabelCounts of(List<Coded> posts, String signal) {
        List<Coded> labelled = posts.stream().filter(post -> !post.skipped()).toList();
        List<Coded> found =
                labelled.stream().filter(post -> post.truth(signal) >= 0.5).toList();
        return new LabelCounts(
                labelled.size(), flagged(labelled, signal), found.size(), found.size() - flagged(found, signal));
    }

    /** What coders and model found, in one sentence. */
    String inWords() {
        String byCoders =
                "Coders found this in %s of %s labelled posts".formatted(found == 0 ? "none" : found, labelled);
        if (found == 0) {
            return byCoders + ", and the model flagged %s.".formatted(flagged == 0 ? "none" : flagged);
        }
        String falseAlarms = flagged > found - missed ? " It wrongly flagged " + (flagged - found + missed) + "." : "";
        return byCoders
                + ", and the model found %s of those.".formatted(missed == found ? "none" : found - missed)
                + falseAlarms;
    }

    private static long flagged(List<Coded> posts, String signal) {
        return posts.stream().filter(post -> post.signals().contains(signal)).count();
    }
}
