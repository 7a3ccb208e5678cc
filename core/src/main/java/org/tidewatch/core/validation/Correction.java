package org.tidewatch.core.validation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.LabelSet;

/**
 * What a sample's labels say of one signal's errors, and a bucket's rate with those errors taken out.
 *
 * <p>This is the Rogan-Gladen correction: it carries recall and the false-positive rate over to other buckets. Carrying
 * precision over would be tighter, but precision rises with prevalence, so that would flatten every event.
 */
public final class Correction {
    public enum Status {
        CORRECTED,
        /** False alarms are taken out, but the signal is too rare for the labels to say how much is missed. */
        AT_LEAST,
        UNCORRECTED
    }

    static final int MIN_LABELS = 20;
    static final double MAX_SKIPPED = 0.2;
    /** The most that one more miss among the labels may add to the posts that the model rightly finds. */
    static final double MAX_LEVERAGE = 0.5;
    /** How many times as often as other posts a true one must surely be flagged. The correction divides by the gap. */
    static final double MIN_CONTRAST = 2;

    private static final String SKIPPED =
            "Over a fifth of the flagged or of the other posts were skipped, so the labels may be unlike them.";

    private static final int FLAGGED = 0;
    private static final int RIGHT = 1;
    private static final int MISSED = 2;
    private static final int OBSERVED = 3;

    private final Status status;
    private final String reason;
    /** In the frame: the share flagged, and the true share of the flagged and of the others. Empty if unknown. */
    private final List<Interval> shares;

    private Correction(Status status, String reason, List<Interval> shares) {
        this.status = status;
        this.reason = reason;
        this.shares = shares;
    }

    /** By signal, for all of a task's. */
    public static Map<String, Correction> ofEach(LabelSet task, Frame frame, List<Coded> posts) {
        var corrections = new LinkedHashMap<String, Correction>();
        task.signals().forEach(signal -> corrections.put(signal, of(frame, posts, signal)));
        return corrections;
    }

    /** For labels that are all of their frame, so that a further table could have more of either side. */
    static Correction ofTable(Frame frame, List<Coded> posts, String signal) {
        long flagged = frame.heldWith(signal);
        if (Math.min(flagged, frame.held() - flagged) >= MIN_LABELS) {
            return of(frame, posts, signal);
        }
        return new Correction(
                Status.UNCORRECTED,
                "The model flags %d of the table's %d posts. It takes %d flagged posts and %<d others."
                        .formatted(flagged, frame.held(), MIN_LABELS),
                List.of());
    }

    static Correction of(Frame frame, List<Coded> posts, String signal) {
        var flagged = new Side(frame, posts, signal, true);
        var others = new Side(frame, posts, signal, false);
        if (tooOftenSkipped(flagged) || tooOftenSkipped(others)) {
            return new Correction(Status.UNCORRECTED, SKIPPED, List.of());
        }
        if (Math.min(flagged.labelled(), others.labelled()) < MIN_LABELS) {
            return new Correction(
                    Status.UNCORRECTED, whyTooFew(frame, LabelCounts.of(posts, signal), signal), List.of());
        }
        List<Interval> shares = List.of(frame.flaggedShare(signal), flagged.share(), others.share());
        double share = shares.get(FLAGGED).value();
        double precision = shares.get(RIGHT).value();
        if (shares.get(RIGHT).low() <= shares.get(MISSED).high()
                || Interval.of(shares, at -> recall(at) - MIN_CONTRAST * falsePositives(at))
                                .low()
                        <= 0) {
            return new Correction(
                    Status.UNCORRECTED,
                    "The labels do not show that the model tells these posts from others well enough to correct it.",
                    shares);
        }
        // Judged by the misses that could be seen, not those that were, which would favour samples that saw many.
        double needed = (1 - share) / (MAX_LEVERAGE * share * precision);
        if (others.worth() < needed) {
            long labels =
                    Math.round(Math.ceil(needed / others.worth() * (flagged.labelled() + others.labelled()) / 100));
            return new Correction(
                    Status.AT_LEAST,
                    "False alarms are taken out, but the signal is too rare here to tell how much the model misses."
                            + " That would take about " + labels * 100 + " labels, or a topic in which it is commoner.",
                    shares);
        }
        return new Correction(Status.CORRECTED, "False alarms and misses are corrected.", shares);
    }

    public Status status() {
        return status;
    }

    /** One or two sentences for the reader of a chart. */
    public String reason() {
        return reason;
    }

    /** Whether skipped posts are what keeps the signal uncorrected. */
    public boolean skippedTooOften() {
        return reason.equals(SKIPPED);
    }

    /** In the posts that the sample was drawn from. */
    public @Nullable Interval precision() {
        return shares.isEmpty() ? null : shares.get(RIGHT);
    }

    /** Null unless the labels can measure the misses. */
    public @Nullable Interval recall() {
        return status == Status.CORRECTED
                ? Interval.of(shares, Correction::recall).within(0, 1)
                : null;
    }

    /**
     * The true rate behind a bucket's count or, {@link Status#AT_LEAST}, the part of it that the model finds. Empty if
     * uncorrected, and where no true rate could give this count, which shows that the model errs differently there.
     */
    public Optional<Interval> rate(long count, long total) {
        if (status == Status.UNCORRECTED || total == 0) {
            return Optional.empty();
        }
        Interval rate = Interval.of(
                List.of(
                        shares.get(FLAGGED),
                        shares.get(RIGHT),
                        shares.get(MISSED),
                        Interval.ofShare((double) count / total, (double) total)),
                at -> {
                    double whole = (at[OBSERVED] - falsePositives(at)) / (recall(at) - falsePositives(at));
                    return status == Status.CORRECTED ? whole : whole * recall(at);
                });
        return rate.high() > 0 && rate.low() < 1 ? Optional.of(rate.within(0, 1)) : Optional.empty();
    }

    /** More labels are advised only where they could help. What the labels do show is said first. */
    private static String whyTooFew(Frame frame, LabelCounts counts, String signal) {
        String needed = "it takes %d flagged posts and %<d others.".formatted(MIN_LABELS);
        if (counts.labelled() == 0) {
            return "Too few labels: " + needed;
        }
        long flagged = frame.heldWith(signal);
        String cause = Math.min(flagged, frame.held() - flagged) < MIN_LABELS
                ? "The model flagged %s of the %s posts that could be drawn, so more labels cannot correct it"
                        .formatted(flagged == 0 ? "none" : flagged, frame.held())
                : counts.labelled() < 2 * MIN_LABELS ? "Too few labels" : "It cannot be corrected from these";
        return counts.inWords() + " " + cause + ": " + needed;
    }

    /** A side with too few posts corrects nothing, skipped or not. */
    private static boolean tooOftenSkipped(Side side) {
        int seen = side.skipped() + side.labelled();
        return seen >= MIN_LABELS && side.skipped() > MAX_SKIPPED * seen;
    }

    static double recall(double[] at) {
        return at[FLAGGED] * at[RIGHT] / prevalence(at);
    }

    private static double falsePositives(double[] at) {
        return at[FLAGGED] * (1 - at[RIGHT]) / (1 - prevalence(at));
    }

    private static double prevalence(double[] at) {
        return at[FLAGGED] * at[RIGHT] + (1 - at[FLAGGED]) * at[MISSED];
    }
}
