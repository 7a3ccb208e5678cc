package org.tidewatch.core.alert;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Finding.Concern;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Mourning;
import org.tidewatch.core.explain.PassingOn;

/**
 * Reads from an episode's explanation whether one item or a ring of accounts made its rise.
 *
 * @param explanation null while the posts have not been checked
 * @param excess that of the episode's peak now, which may have outgrown the one that was explained
 */
record PostChecks(@Nullable Explanation explanation, double excess) {
    /** Of the rise. Most posts of grief have none of the words. */
    private static final double MOURNING_IN_COVERAGE = 0.2;

    /** Of the posts. Where more write of themselves, their sadness may be their own distress. */
    private static final double MOST_OF_SELF = 0.35;

    /** A ring that makes this part of the rise. */
    Optional<Finding> ring(double part) {
        return Optional.ofNullable(explanation).flatMap(found -> {
            Coordination finding = found.coordination();
            if (finding == null || !finding.coordinated() || finding.group() == null || finding.rise() == null) {
                return Optional.empty();
            }
            Coordination.Group group = finding.group();
            // Plain copies over many hours are a chain letter, which also draws in accounts that seldom post.
            if (group.wording() == Coordination.Wording.COPIED
                    && group.bunched() != null
                    && !group.bunched().shown()) {
                return Optional.empty();
            }
            double removed =
                    (double) (finding.rise().observed() - finding.rise().remaining());
            String evidence = String.format(
                    Locale.ROOT,
                    "Of %,d posts that were read at the peak, %,d %s%s%s%s.",
                    finding.read(),
                    group.posts(),
                    group.wording() == Coordination.Wording.SCRIPTED ? "repeat a few texts" : "are worded alike",
                    signOf(group.bunched(), "of them came within " + group.minutes() + " minutes"),
                    signOf(group.newAccounts(), "of their accounts were not seen lately"),
                    signOf(group.sharedLink(), "of them carry one link"));
            return Optional.of(new Finding(EpisodeKind.COORDINATED, evidence, Concern.NONE))
                    .filter(unused -> makes(found, removed, part));
        });
    }

    /** For an episode of another kind, so that a ring in it is never passed over. Empty if none was found. */
    Optional<String> ringBeside() {
        Coordination finding = explanation == null ? null : explanation.coordination();
        if (finding == null || !finding.coordinated() || finding.group() == null || finding.rise() == null) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "Of %,d posts that were read at the peak, %,d look coordinated, and the rise %s without them.",
                finding.read(),
                finding.group().posts(),
                finding.rise().stands() ? "stands" : "does not stand"));
    }

    /** One text that many repeat, or else one link that many share. */
    Optional<Finding> item(double part) {
        return Optional.ofNullable(explanation)
                .filter(found -> !isRewordedRing(found.coordination()))
                .flatMap(found -> copiedText(found, part).or(() -> sharedLink(found, part)))
                .map(evidence -> new Finding(EpisodeKind.SPREADING, evidence, Concern.NONE));
    }

    /** People who pass something on in their several ways, or talk of it, unless many write of themselves. */
    Optional<Finding> passedOn(double part) {
        PassingOn found = explanation == null ? null : explanation.passingOn();
        if (explanation == null || found == null || found.ofSelf() > MOST_OF_SELF * found.read()) {
            return Optional.empty();
        }
        if (extraOf(explanation, (double) found.posts() / found.read(), found.usualShare())
                < Math.max(ContentRules.LEAST_EXTRA, part * riseOf(explanation))) {
            return Optional.empty();
        }
        String evidence = String.format(
                Locale.ROOT,
                "Of %,d posts that were read at the peak, %,d are copies, share a link, hashtag or phrase, or have words of hearsay.",
                found.read(),
                found.posts());
        return Optional.of(new Finding(EpisodeKind.SPREADING, evidence, Concern.NONE));
    }

    /** Whether a ring makes this part of the rise by posting a few texts in one burst. */
    boolean isScripted(double part) {
        return wording().equals(Optional.of(Coordination.Wording.SCRIPTED))
                && ring(part).isPresent();
    }

    /** Whether an item or a template makes this part of the rise. Paraphrases may be people who feel alike. */
    boolean isOneWording(double part) {
        boolean template = wording()
                .filter(wording -> wording != Coordination.Wording.PARAPHRASED)
                .isPresent();
        return item(part).isPresent() || (template && ring(part).isPresent());
    }

    /** The evidence for a death of any cause, from the words of the posts. */
    Optional<String> mourning() {
        Mourning words = explanation == null ? null : explanation.mourning();
        if (explanation == null
                || words == null
                || words.ofSelf() > Math.max(words.posts(), MOST_OF_SELF * words.read())) {
            return Optional.empty();
        }
        double extra = extraOf(explanation, (double) words.posts() / words.read(), words.usualShare());
        return extra < Math.max(ContentRules.LEAST_MANY, MOURNING_IN_COVERAGE * riseOf(explanation))
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "Of %,d posts that were read at the peak, %,d have words of a death or of mourning; its cause was not judged.",
                        words.read(),
                        words.posts()));
    }

    /** For a rise that neither explains. */
    String whatWasFound() {
        if (explanation == null || explanation.evidence().read() == 0) {
            return "the posts were not checked for copies or coordination";
        }
        Explanation.Basis basis = explanation.evidence();
        if (!basis.hasEveryPart()) {
            return String.format(
                    Locale.ROOT,
                    "only %,d of the peak’s %,d posts could be checked for copies or coordination",
                    basis.read(),
                    basis.posts());
        }
        Coordination finding = explanation.coordination();
        return switch (finding == null ? Coordination.Verdict.UNTESTED : finding.verdict()) {
            case POSSIBLE -> "many posts are worded alike, but the other signs of coordination do not settle it";
            case UNTESTED -> "no one text or link explains the rise, and coordination was not tested";
            case COORDINATED, NOT_FOUND -> "no one text, link or group of accounts explains the rise";
        };
    }

    private Optional<Coordination.Wording> wording() {
        return Optional.ofNullable(explanation)
                .map(Explanation::coordination)
                .map(Coordination::group)
                .map(Coordination.Group::wording);
    }

    /** What is sure of a share of the peak, less what was usual. */
    private static double extraOf(Explanation found, double share, double usualShare) {
        return leastOf(found, share * found.peak().observed())
                - usualShare * found.peak().expected();
    }

    /** An explanation lists a ring's posts as copies of one text, however they are worded. */
    private static boolean isRewordedRing(@Nullable Coordination finding) {
        return finding != null
                && finding.coordinated()
                && finding.group() != null
                && finding.group().wording() != Coordination.Wording.COPIED;
    }

    private Optional<String> copiedText(Explanation found, double part) {
        return found.spreading().stream()
                .filter(item -> makes(found, item.share() * found.peak().observed(), part))
                .findFirst()
                .map(item -> String.format(
                        Locale.ROOT,
                        "Of %s%,d posts at the peak, %s%,d are copies of one text.",
                        found.evidence().hasEveryPart() ? "" : "the held ",
                        Math.round(item.copies() / item.share()),
                        about(found),
                        item.copies()));
    }

    private Optional<String> sharedLink(Explanation found, double part) {
        Peak peak = found.peak();
        return found.checks().stream()
                .filter(check -> check.without() == Explanation.Without.LINK)
                .map(check -> peak.observed() - check.remaining())
                .filter(removed -> makes(found, removed.doubleValue(), part))
                .findFirst()
                .map(removed -> String.format(
                        Locale.ROOT,
                        "Of %,d %s at the peak, %s%,d shared one link.",
                        peak.observed(),
                        peak.unit(),
                        about(found),
                        removed));
    }

    private boolean makes(Explanation found, double estimate, double part) {
        return estimate > 0 && leastOf(found, estimate) >= part * riseOf(found);
    }

    private double riseOf(Explanation found) {
        return Math.max(excess, found.peak().observed() - found.peak().expected());
    }

    /** What is sure of an estimate for the whole peak. Posts that are not held may be unlike those that are. */
    private static double leastOf(Explanation found, double estimate) {
        Explanation.Basis basis = found.evidence();
        return switch (basis.state()) {
            case COMPLETE -> estimate;
            // Twice the largest standard error that a share can have.
            case SAMPLED -> estimate - found.peak().observed() / Math.sqrt(basis.read());
            case PARTIAL, MISSING -> estimate * basis.read() / Math.max(1, basis.posts());
        };
    }

    private static String about(Explanation found) {
        return found.evidence().state() == Explanation.State.COMPLETE ? "" : "about ";
    }

    private static String signOf(Coordination.@Nullable Sign sign, String what) {
        return sign == null || !sign.shown() ? "" : String.format(Locale.ROOT, "; %,d %s", sign.count(), what);
    }
}
