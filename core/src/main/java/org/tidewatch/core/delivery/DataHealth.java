package org.tidewatch.core.delivery;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;

/**
 * How collection went in the hours that a digest tells of.
 *
 * @param collected how many of the hours were collected and counted; a partly collected one counts in part
 * @param alarms those that may have left posts out of the counts
 * @param warmingUp the topics that have no full baseline yet
 */
public record DataHealth(
        Span span, int hours, double collected, long posts, List<CollectionAlarm> alarms, List<String> warmingUp) {
    /** A restart loses some seconds. */
    private static final double SOUND_SHARE = 0.99;

    boolean isSound() {
        return hours > 0 && collected >= SOUND_SHARE * hours && posts > 0 && alarms.isEmpty();
    }

    String headline() {
        return isSound()
                ? "The data was sound"
                : hours == 0 && alarms.isEmpty() ? "The data is not checked yet" : "The data was not sound";
    }

    List<String> lines(Calendar calendar) {
        var lines = new ArrayList<String>();
        String figures = hours == 0
                ? "No whole hour has passed since the last check."
                : String.format(
                        Locale.ROOT,
                        "%,.1f of the %,d hours up to %s were collected and counted, with %,d posts.",
                        // Rounding up would hide a gap.
                        Math.floor(10 * collected + 1e-9) / 10,
                        hours,
                        PlainNames.ofMoment(span.to(), calendar),
                        posts);
        lines.add(headline() + ". " + figures + (isSound() || hours == 0 ? "" : " A rise may have been missed."));
        if (!alarms.isEmpty()) {
            lines.add("Collection alarms: "
                    + alarms.stream().map(CollectionAlarm::inWords).collect(Collectors.joining("; ")) + ".");
        }
        if (!warmingUp.isEmpty()) {
            lines.add("Tidewatch is still learning what is usual, and may miss a rise, for: "
                    + String.join(", ", warmingUp) + ".");
        }
        return lines;
    }
}
