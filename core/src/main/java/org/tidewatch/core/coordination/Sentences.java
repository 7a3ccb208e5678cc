package org.tidewatch.core.coordination;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.Coordination.Group;
import org.tidewatch.core.coordination.Coordination.Rise;
import org.tidewatch.core.coordination.Coordination.Sign;

/** Puts a finding into sentences. They hold figures, and no word from any post. The first can stand alone. */
final class Sentences {
    private Sentences() {}

    /** {@code elsewhere} counts the suspected posts outside the finding's group. */
    static List<String> of(Coordination finding, List<CheckedPost> posts, int elsewhere) {
        var lines = new ArrayList<>(List.of(headlineOf(finding)));
        if (finding.verdict() == Coordination.Verdict.UNTESTED) {
            return lines;
        }
        Group group = finding.group();
        if (group != null) {
            lines.add(timingOf(group));
            lines.add(accountsOf(group));
            if (group.sharedLink().count() > 1) {
                lines.add(format(
                        "%,d of the %,d carry one link%s.",
                        group.sharedLink().count(), group.posts(), against(group.sharedLink(), "posts")));
            }
        }
        if (elsewhere > 0) {
            lines.add(format("Another %,d posts, with other wordings, look coordinated too.", elsewhere));
        }
        Rise rise = finding.rise();
        if (rise != null) {
            lines.add(format(
                    "The rise %s without the suspected posts: %,d of %,d remain, and it takes more than %,.0f.",
                    rise.stands() ? "stands" : "does not stand",
                    rise.remaining(),
                    rise.observed(),
                    Math.floor(rise.upper())));
        }
        if (!finding.coordinated()) {
            addLimits(posts, lines);
        }
        return lines;
    }

    private static String headlineOf(Coordination finding) {
        Group group = finding.group();
        String shared = group == null ? "" : sharedBy(group, finding.read());
        return switch (finding.verdict()) {
            case COORDINATED -> "This looks coordinated: " + shared + ".";
            case POSSIBLE -> "This may be coordinated: " + shared + ", but the other signs do not settle it.";
            case NOT_FOUND ->
                group != null
                        ? "No coordination was found: " + shared + ", as a crowd may do."
                        : format(
                                "No coordination was found: among the %,d posts that were read, no wording is shared"
                                        + " by %d accounts, retweets aside.",
                                finding.read(), CoordinationCheck.LEAST_ACCOUNTS);
            case UNTESTED ->
                format(
                        "Coordination could not be tested: it takes the text of %d posts, and %,d could be read.",
                        CoordinationCheck.LEAST_ACCOUNTS, finding.read());
        };
    }

    private static String sharedBy(Group group, int read) {
        String how =
                switch (group.wording()) {
                    case COPIED -> "repeat one text";
                    case TEMPLATE -> "reword one template";
                    case SCRIPTED -> "repeat a few texts";
                    case PARAPHRASED -> "say one thing in different words";
                };
        String by = group.accounts() == null ? "" : format(", by %,d accounts,", group.accounts());
        return format("%,d of the %,d posts that were read%s %s", group.posts(), read, by, how);
    }

    private static String timingOf(Group group) {
        Sign sign = group.bunched();
        return sign == null
                ? "Their timing could not be tested, since all posts carry the same time."
                : format(
                        "%,d of these %,d came within %d minutes%s.",
                        sign.count(), sign.total(), group.minutes(), against(sign, "posts"));
    }

    private static String accountsOf(Group group) {
        Sign sign = group.newAccounts();
        if (sign != null) {
            return format(
                    "%,d of their %,d accounts were not seen lately%s.",
                    sign.count(), sign.total(), against(sign, "accounts"));
        }
        return "Whether their accounts are new could not be tested, since "
                + (group.accounts() == null
                        ? "the posts' authors are not known."
                        : "too few accounts are known from the days before.");
    }

    private static void addLimits(List<CheckedPost> posts, List<String> lines) {
        double weight =
                posts.stream().mapToDouble(CheckedPost::weight).average().orElse(1);
        if (weight >= 1.5) {
            lines.add(format(
                    "These posts are a sample, in which a ring of fewer than about %,d accounts would be missed.",
                    Math.round(weight * CoordinationCheck.LEAST_ACCOUNTS / 10) * 10));
        }
        if (posts.stream().allMatch(post -> post.embedding() == null)) {
            lines.add("Only words were compared, so a free paraphrase or a translation would be missed.");
        }
    }

    private static String against(@Nullable Sign sign, String unit) {
        return sign == null || sign.usualTotal() == 0
                ? ""
                : format(", against %,d of %,d other %s", sign.usualCount(), sign.usualTotal(), unit);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String pattern, Object... figures) {
        return String.format(Locale.ROOT, pattern, figures);
    }
}
