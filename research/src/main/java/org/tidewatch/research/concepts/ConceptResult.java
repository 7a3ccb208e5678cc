package org.tidewatch.research.concepts;

import static org.tidewatch.research.ResearchSettings.LANGUAGE;
import static org.tidewatch.research.ResearchSettings.QUERY;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.scorer.custom.CustomSignal;

/**
 * The signals that were made of some concepts, and what they caught among the posts.
 *
 * @param blank the posts with no text
 * @param unread those outside the signals' languages or query
 */
public record ConceptResult(
        List<CustomSignal> signals, long posts, long blank, long unread, List<ThresholdReport> thresholds) {
    public String text() {
        return Stream.concat(Stream.of(account()), thresholds.stream().map(ThresholdReport::text))
                .collect(Collectors.joining("\n\n"));
    }

    public Plot plot() {
        return new Plot(
                "What each threshold would catch",
                List.of(account(), "The rule marks the threshold in use."),
                thresholds.stream().map(ThresholdReport::panel).toList());
    }

    private String account() {
        return String.format(Locale.ROOT, "Posts scored: %,d of %,d.", posts - blank - unread, posts)
                + (blank == 0 ? "" : String.format(Locale.ROOT, " With no text: %,d.", blank))
                + (unread == 0
                        ? ""
                        : String.format(Locale.ROOT, " Outside " + LANGUAGE + " or " + QUERY + ": %,d.", unread));
    }
}
