package org.tidewatch.core.alert;

import java.util.Optional;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.alert.Finding.Concern;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * The most that an episode's size can earn it. The top severity is for what a public-health team must act on, and any
 * stream has large rises that are only news.
 *
 * @param reason one sentence
 */
record SeverityLimit(Severity most, String reason) {
    static Optional<SeverityLimit> of(Episode episode, Concern concern) {
        boolean unasked = episode.alerts().stream().noneMatch(SeverityLimit::isAskedFor);
        if (concern != Concern.SUICIDE && episode.alerts().stream().allMatch(Member::isOfTheme)) {
            return Optional.of(new SeverityLimit(
                    unasked && concern == Concern.NONE ? Severity.LOW : Severity.MEDIUM,
                    "It counts for less, as only a theme alarmed, and none of the series."));
        }
        if (concern == Concern.NONE && unasked) {
            return Optional.of(new SeverityLimit(
                    Severity.MEDIUM,
                    "It counts for less, as none of your topics alarmed, and no sign of distress was found."));
        }
        return episode.provisional()
                ? Optional.of(new SeverityLimit(Severity.MEDIUM, "Its baseline is too young for the top severity."))
                : Optional.empty();
    }

    /** A team's own topics and signals say what it has to act on. */
    private static boolean isAskedFor(Member member) {
        String signal = member.alert().signal();
        return !member.isOfAllPosts()
                || Task.concernsSuicide(signal)
                || !(member.isOfTheme() || Measures.isBuiltIn(signal));
    }
}
