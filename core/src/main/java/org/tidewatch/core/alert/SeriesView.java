package org.tidewatch.core.alert;

import java.util.Locale;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * One series of an episode in one bucket, as {@link KindRules} weighs it and tells of it.
 *
 * @param alarmed the largest excess among its alerts
 * @param where its time and series, in words
 */
record SeriesView(Rise rise, double alarmed, String where) {
    private static final String IDEATION = "suicide.ideation";

    /** How many authors or posts the rise has, among those that its signals are counted in. */
    double size() {
        return Math.max(alarmed * rise.row().sampleRate(), clear(Measures.SUICIDE_RELATED));
    }

    boolean isOfSample() {
        return rise.row().leftOut() > 0;
    }

    double extra(String signal) {
        return rise.of(signal).extra();
    }

    double clear(String signal) {
        return rise.of(signal).clearExtra();
    }

    boolean hasIdeation(int least, double partOfRise) {
        return clear(IDEATION) > 0 && clear(IDEATION) >= Math.max(least, partOfRise * size());
    }

    /** As in "64 showed fear (usually 2)". */
    String tally(String deed, String signal) {
        Level level = rise.of(signal);
        if (rise.earlier().isEmpty()) {
            return level.observed() == 0
                    ? "fewer than ten authors " + deed
                    : String.format(Locale.ROOT, "%,.0f %s", level.observed(), deed);
        }
        if (rise.lacksScoredPast()) {
            return String.format(Locale.ROOT, "%,.0f %s", level.observed(), deed);
        }
        double usual = level.usual();
        return String.format(
                Locale.ROOT,
                "%,.0f %s (usually %s)",
                level.observed(),
                deed,
                usual < 1 ? "under 1" : String.format(Locale.ROOT, "%,.0f", usual));
    }

    /** Puts the base of a signal, and the series, before some tallies. */
    String sentence(String signal, String tallies) {
        return String.format(
                Locale.ROOT,
                "Of %,d scored %s%s %s, %s.",
                rise.baseOf(signal),
                rise.unit(),
                isOfSample() ? " in a sample" : "",
                where,
                tallies);
    }

    String scoredPosts() {
        return String.format(
                Locale.ROOT,
                "Of %,d posts %s, the model scored %,d",
                rise.row().amountOf(Measures.POSTS).count(),
                where,
                rise.row().amountOf(Task.SUICIDE.id()).count());
    }
}
