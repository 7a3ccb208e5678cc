package org.tidewatch.core.alert;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.KindRules.Finding;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Explanation.Peak;

/**
 * Reads from an episode's explanation whether one item or a ring of accounts made its rise.
 *
 * @param explanation null while the posts have not been checked
 */
record PostChecks(@Nullable Explanation explanation) {
    /** The part of the peak's excess that an item or a ring must account for. */
    private static final double MOST_OF_THE_RISE = 0.55;

    Optional<Finding> ring() {
        return Optional.ofNullable(explanation).flatMap(found -> {
            Coordination finding = found.coordination();
            if (finding == null || !finding.coordinated() || finding.group() == null || finding.rise() == null) {
                return Optional.empty();
            }
            Coordination.Group group = finding.group();
            double removed =
                    (double) (finding.rise().observed() - finding.rise().remaining());
            String evidence = String.format(
                    Locale.ROOT,
                    "Of %,d posts that were read at the peak, %,d are worded alike%s%s%s.",
                    finding.read(),
                    group.posts(),
                    signOf(group.bunched(), "of them came within " + group.minutes() + " minutes"),
                    signOf(group.newAccounts(), "of their accounts were not seen lately"),
                    signOf(group.sharedLink(), "of them carry one link"));
            return Optional.of(new Finding(EpisodeKind.COORDINATED, evidence))
                    .filter(unused -> isMostOf(found.peak(), removed));
        });
    }

    /** One text that many repeat, or else one link that many share. */
    Optional<Finding> item() {
        return Optional.ofNullable(explanation)
                .filter(found -> !isRewordedRing(found.coordination()))
                .flatMap(found -> copiedText(found).or(() -> sharedLink(found)))
                .map(evidence -> new Finding(EpisodeKind.SPREADING, evidence));
    }

    /** For a rise that neither explains. */
    String whatWasFound() {
        if (explanation == null || explanation.evidence().read() == 0) {
            return "the posts were not checked for copies or coordination";
        }
        Coordination finding = explanation.coordination();
        return switch (finding == null ? Coordination.Verdict.UNTESTED : finding.verdict()) {
            case POSSIBLE -> "many posts are worded alike, but the other signs of coordination do not settle it";
            case UNTESTED -> "no one text or link explains the rise, and coordination was not tested";
            case COORDINATED, NOT_FOUND -> "no one text, link or group of accounts explains the rise";
        };
    }

    /** An explanation lists a ring's posts as copies of one text, however they are worded. */
    private static boolean isRewordedRing(@Nullable Coordination finding) {
        return finding != null
                && finding.coordinated()
                && finding.group() != null
                && finding.group().wording() != Coordination.Wording.COPIED;
    }

    private static Optional<String> copiedText(Explanation found) {
        return found.spreading().stream()
                .filter(item ->
                        isMostOf(found.peak(), item.share() * found.peak().observed()))
                .findFirst()
                .map(item -> String.format(
                        Locale.ROOT,
                        "Of %s%,d posts at the peak, %s%,d are copies of one text.",
                        found.evidence().hasEveryPart() ? "" : "the held ",
                        Math.round(item.copies() / item.share()),
                        about(found),
                        item.copies()));
    }

    private static Optional<String> sharedLink(Explanation found) {
        Peak peak = found.peak();
        return found.checks().stream()
                .filter(check -> check.without() == Explanation.Without.LINK)
                .map(check -> peak.observed() - check.remaining())
                .filter(removed -> isMostOf(peak, removed.doubleValue()))
                .findFirst()
                .map(removed -> String.format(
                        Locale.ROOT,
                        "Of %,d %s at the peak, %s%,d shared one link.",
                        peak.observed(),
                        peak.unit(),
                        about(found),
                        removed));
    }

    private static boolean isMostOf(Peak peak, double amount) {
        return amount > 0 && amount >= MOST_OF_THE_RISE * (peak.observed() - peak.expected());
    }

    private static String about(Explanation found) {
        return found.evidence().state() == Explanation.State.COMPLETE ? "" : "about ";
    }

    private static String signOf(Coordination.@Nullable Sign sign, String what) {
        return sign == null || !sign.shown() ? "" : String.format(Locale.ROOT, "; %,d %s", sign.count(), what);
    }
}
