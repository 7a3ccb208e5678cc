package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.explain.Explanation.Basis;
import org.tidewatch.core.explain.Explanation.Check;
import org.tidewatch.core.explain.Explanation.Item;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Explanation.State;
import org.tidewatch.core.explain.Explanation.Without;
import org.tidewatch.core.report.ShareRules;

/** Puts the findings into sentences. They hold figures, and no word from any post. */
final class Summary {
    /** A smaller item is in the list, but is not the story. */
    private static final double LEAST_SHARE_TOLD = 0.1;

    private Summary() {}

    static List<String> of(
            Peak peak,
            Basis basis,
            List<Check> checks,
            Coordination coordination,
            List<Item> spreading,
            int concealed) {
        var lines = new ArrayList<>(List.of(peak.figures() + "."));
        if (coordination.coordinated()) {
            lines.addAll(coordination.summary());
        }
        if (!checks.isEmpty()) {
            lines.add(survivalOf(checks));
        }
        if (!checks.isEmpty() && !coordination.coordinated()) {
            lines.add(coordination.summary().get(0));
        }
        List<Check> close = checks.stream().filter(check -> !check.clear()).toList();
        if (!close.isEmpty()) {
            lines.add("The sample is too small to be sure of the result without " + namesOf(close, ", or ") + ".");
        }
        spreading.stream()
                .filter(item -> item.copies() + item.reposts() >= LEAST_SHARE_TOLD * basis.posts())
                .findFirst()
                .ifPresent(item -> lines.add(spreadOf(item, basis)));
        switch (basis.state()) {
            case COMPLETE -> {}
            case SAMPLED ->
                lines.add(
                        format("Estimated from a random sample of %,d of the %,d posts.", basis.read(), basis.posts()));
            case PARTIAL ->
                lines.add(format(
                        "Some of the %,d posts have expired or are not stored yet; the findings rest on %,d.",
                        basis.posts(), basis.read()));
            case MISSING ->
                lines.add(
                        "None of the posts is held, so accounts, copies, coordination, words and links were not checked.");
        }
        if (concealed > 0) {
            lines.add(format(
                    "The text of %,d of the %,d posts that were checked is not kept, as their authors wish or may wish."
                            + " Copies, words and links were looked for only in the others.",
                    concealed, basis.read()));
        }
        if (basis.read() > 0 && !basis.authorsKnown()) {
            lines.add("The posts' authors are not known, so one account may have written many of them.");
        }
        if (basis.read() > 0 && !basis.hasBaseline()) {
            lines.add("Too few earlier posts are held to say which words rose.");
        }
        return lines;
    }

    private static String survivalOf(List<Check> checks) {
        List<Check> single =
                checks.stream().filter(check -> check.without() != Without.ALL).toList();
        List<Check> failed = single.stream().filter(check -> !check.survives()).toList();
        if (!failed.isEmpty()) {
            return "The alert does not stand without " + namesOf(failed, ", nor without ") + ".";
        }
        return checks.stream().allMatch(Check::survives)
                ? "The alert stands without " + namesOf(single, ", ") + ", even all at once."
                : "The alert stands without any one of " + namesOf(single, ", ") + ", but not without them all.";
    }

    private static String namesOf(List<Check> checks, String separator) {
        return checks.stream()
                .map(check -> switch (check.without()) {
                    case ACCOUNTS -> "the most active accounts";
                    case COPIES -> "the copies";
                    case LINK -> "the top link";
                    case ALL -> "all of these";
                })
                .collect(Collectors.joining(separator));
    }

    private static String spreadOf(Item item, Basis basis) {
        String about = basis.state() == State.COMPLETE ? "" : "about ";
        var parts = new ArrayList<String>();
        if (item.copies() > 0) {
            long all = basis.state() == State.SAMPLED ? basis.posts() : Math.round(item.copies() / item.share());
            String relation = ShareRules.isTooFew(all) ? " among" : format(", which are %.0f%% of", 100 * item.share());
            String held = basis.state() == State.PARTIAL ? " that are held" : "";
            parts.add(format("%s%,d copies%s the %,d posts%s", about, item.copies(), relation, all, held));
        }
        if (item.reposts() > 1) {
            parts.add(format("%s%,d reposts, which are not in the count", about, item.reposts()));
        }
        return "One item is spreading: " + String.join(", and ", parts) + ".";
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String pattern, Object... figures) {
        return String.format(Locale.ROOT, pattern, figures);
    }
}
