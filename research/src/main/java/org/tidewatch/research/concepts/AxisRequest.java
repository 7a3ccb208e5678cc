package org.tidewatch.research.concepts;

import static org.tidewatch.research.ResearchSettings.AXIS;
import static org.tidewatch.research.ResearchSettings.FRAME;
import static org.tidewatch.research.ResearchSettings.NAME;
import static org.tidewatch.research.ResearchSettings.SAVE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.WordList;
import org.tidewatch.research.Checks;

/**
 * Axes, and the words to place or compare on them.
 *
 * @param frame the phrase in which poles and words are embedded, with {@link TextEncoder#SLOT} for the word
 * @param words to score; may be empty
 * @param groups to compare; null for no test
 * @param makesSignal whether the one axis is to become the signal that the settings name
 */
public record AxisRequest(
        List<Poles> axes,
        String frame,
        List<String> words,
        @Nullable GroupTest groups,
        boolean makesSignal,
        ConceptSettings settings) {
    public AxisRequest {
        words = WordList.distinct(words);
        Checks.require(!axes.isEmpty(), AXIS, "Choose an axis with " + AXIS + ", or give poles");
        Checks.require(
                axes.stream().map(Poles::name).distinct().count() == axes.size(),
                NAME,
                "Two axes have the name " + settings.signal().name());
        Checks.require(
                axes.size() == 1 || !makesSignal,
                AXIS,
                SAVE + " writes one axis: choose it with " + AXIS + ", or give poles");
        Checks.require(frame.contains(TextEncoder.SLOT), FRAME, FRAME + " needs {} where the word goes");
    }
}
