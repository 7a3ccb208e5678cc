package org.tidewatch.research.steering;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.Cancellation;

/** Scores texts as English, so that none goes unscored because its language was mistaken. */
record Reading(Scorer scorer) {
    /** The bundled model reads only the beginning of a long text. It reads all of so many characters. */
    private static final int PIECE = 200;

    List<Scores> whole(List<String> texts) {
        Cancellation.check();
        return scorer.score(texts.stream().map(text -> new Passage(text, "en")).toList());
    }

    /** For each text, the scores of the whole and then those of its sentences. */
    List<List<Scores>> inParts(List<String> texts) {
        List<List<String>> parts = texts.stream().map(Reading::partsOf).toList();
        List<Scores> scores = whole(parts.stream().flatMap(List::stream).toList());
        var byText = new ArrayList<List<Scores>>();
        int start = 0;
        for (List<String> ofText : parts) {
            byText.add(scores.subList(start, start + ofText.size()));
            start += ofText.size();
        }
        return byText;
    }

    private static List<String> partsOf(String text) {
        var parts = new LinkedHashSet<>(List.of(text));
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ENGLISH);
        sentences.setText(text);
        for (int start = 0, end = sentences.next(); end != BreakIterator.DONE; start = end, end = sentences.next()) {
            for (int from = start; from == start || from + PIECE / 2 < end; from += PIECE / 2) {
                parts.add(text.substring(from, Math.min(end, from + PIECE)));
            }
        }
        return List.copyOf(parts);
    }
}
