package org.tidewatch.core.topic;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The phrases after one {@code except:}. They are looked for only in a text that has a word which they could cover. */
final class ExceptedPhrases {
    /** "He died by suicide. Mission Hospital said" holds no "suicide mission". */
    private static final String ENDS_A_CLAUSE = ".,;:!?…\n\r،؛؟。、，！？";

    /** What the lists cover in one text. Positions are those of the author's text. */
    static final class InText {
        private final Function<Folding, Words> words;
        private @Nullable Map<ExceptedPhrases, NavigableMap<Integer, Integer>> reaches;

        InText(Function<Folding, Words> words) {
            this.words = words;
        }

        boolean covers(List<ExceptedPhrases> lists, int start, int end) {
            for (ExceptedPhrases list : lists) {
                if (reaches == null) {
                    reaches = new HashMap<>();
                }
                var reach = reaches.computeIfAbsent(list, unused -> list.reachIn(words))
                        .floorEntry(start);
                if (reach != null && reach.getValue() >= end) {
                    return true;
                }
            }
            return false;
        }
    }

    private final Map<Folding, PhraseIndex> indexes = new EnumMap<>(Folding.class);

    ExceptedPhrases(List<Phrase> phrases, WordRules rules) {
        for (Phrase phrase : phrases) {
            indexes.computeIfAbsent(phrase.folding(), folding -> new PhraseIndex())
                    .add(phrase, rules, 0);
        }
    }

    /** For each position where a phrase starts, the furthest end of those that start there or earlier. */
    private NavigableMap<Integer, Integer> reachIn(Function<Folding, Words> words) {
        var reach = new TreeMap<Integer, Integer>();
        indexes.forEach((folding, index) -> {
            Words text = words.apply(folding);
            index.find(text, (unused, start, end) -> {
                if (isOneClause(text, start, end)) {
                    reach.merge(text.originOf(start), text.originOf(end), Math::max);
                }
            });
        });
        int furthest = 0;
        for (var entry : reach.entrySet()) {
            furthest = Math.max(furthest, entry.getValue());
            entry.setValue(furthest);
        }
        return reach;
    }

    private static boolean isOneClause(Words text, int start, int end) {
        for (int at = start; at < end; at++) {
            if (text.folded().charAt(at) == ' '
                    && text.spelling(at, at + 1).chars().anyMatch(c -> ENDS_A_CLAUSE.indexOf(c) >= 0)) {
                return false;
            }
        }
        return true;
    }
}
