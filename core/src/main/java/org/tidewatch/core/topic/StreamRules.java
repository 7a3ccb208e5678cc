package org.tidewatch.core.topic;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;

/**
 * Turns topics into rules for X's stream that ask for the whole words which a match must have. Exclusions are left out,
 * because X also applies them to links and quoted posts; the topic's own query decides later.
 */
public final class StreamRules {
    private static final int MAX_LENGTH = 1024;
    private static final int MAX_RULES = 1000;
    private static final String OR = " OR ";

    private StreamRules() {}

    public static Set<String> of(Map<String, String> topics) {
        var rules = new TreeSet<String>();
        for (var topic : new TreeMap<>(topics).entrySet()) {
            if (!topic.getValue().isEmpty()) {
                rules.addAll(of(topic.getKey(), Query.parse(topic.getValue())));
            }
        }
        if (rules.isEmpty() || rules.size() > MAX_RULES) {
            throw new TidewatchException(
                    rules.isEmpty()
                            ? "X delivers only what matches a topic; add one"
                            : "the topics need more than X's " + MAX_RULES + " rules; remove some");
        }
        return rules;
    }

    /** Whether X is asked for no more than it was under {@link WordRules#FIRST}, which knew only the typed spelling. */
    public static boolean hasOneSpelling(String query) {
        return SpelledWords.of(query)
                .equals(SpelledWords.of(Words.in(query, Folding.LOOSE).folded()));
    }

    private static List<String> of(String topic, Query query) {
        List<String> options = optionsOf(query, false);
        if (options.isEmpty()) {
            throw new TidewatchException("topic '" + topic
                    + "' cannot be asked of X, which has no prefix* or *suffix, and no NOT, lang: or place: by itself;"
                    + " give each of its alternatives a whole word that must be present");
        }
        var rules = new ArrayList<String>();
        for (String option : options) {
            if (option.length() > MAX_LENGTH) {
                throw new TidewatchException(
                        "topic '" + topic + "' needs a rule longer than X's " + MAX_LENGTH + " characters; split it");
            }
            int last = rules.size() - 1;
            if (last >= 0 && rules.get(last).length() + OR.length() + option.length() <= MAX_LENGTH) {
                rules.set(last, rules.get(last) + OR + option);
            } else {
                rules.add(option);
            }
        }
        return rules;
    }

    /** Every matching post meets one of these. Empty if nothing short of all posts can be promised. */
    private static List<String> optionsOf(Query query, boolean negated) {
        if (query instanceof Query.Not not) {
            return optionsOf(not.negated(), !negated);
        }
        if (query instanceof Query.Except except) {
            return negated ? List.of() : optionsOf(except.query(), false);
        }
        if (query instanceof Query.Pack) {
            return negated ? List.of() : wholeWordsOf(query).distinct().toList();
        }
        if (query instanceof Phrase phrase) {
            return negated ? List.of() : optionsOf(phrase);
        }
        if (query instanceof Query.Language || query instanceof Query.Place) {
            // X's idea of a post's language or place may differ from ours.
            return List.of();
        }
        List<Query> children = query instanceof Query.AllOf all ? all.terms() : ((Query.AnyOf) query).options();
        List<List<String>> parts =
                children.stream().map(child -> optionsOf(child, negated)).toList();
        boolean needsAll = (query instanceof Query.AllOf) != negated;
        return needsAll ? allOf(parts) : anyOf(parts);
    }

    /** X has no wildcard, so a pack spells out its commonest forms, and X is asked for those alone. */
    private static Stream<String> wholeWordsOf(Query part) {
        return part instanceof Phrase phrase && !phrase.openStart() && !phrase.openEnd()
                ? optionsOf(phrase).stream()
                : part.parts().stream().flatMap(StreamRules::wholeWordsOf);
    }

    /** X tells accents apart, so it is asked for the words both as they were typed and as they are folded. */
    private static List<String> optionsOf(Phrase phrase) {
        List<String> typed = optionsOf(phrase, phrase.text());
        List<String> folded =
                optionsOf(phrase, Words.in(phrase.text(), Folding.LOOSE).folded());
        return phrase.folding() == Folding.EXACT || folded.isEmpty() ? typed : anyOf(List.of(typed, folded));
    }

    private static List<String> optionsOf(Phrase phrase, String spelling) {
        List<String> words = SpelledWords.of(spelling);
        if (phrase.openStart() && !words.isEmpty() && isSpaced(words.get(0))) {
            words = words.subList(1, words.size());
        }
        if (phrase.openEnd() && !words.isEmpty() && isSpaced(words.get(words.size() - 1))) {
            words = words.subList(0, words.size() - 1);
        }
        return allOf(termsOf(words).stream().map(List::of).toList());
    }

    private static List<String> anyOf(List<List<String>> parts) {
        return parts.stream().anyMatch(List::isEmpty)
                ? List.of()
                : parts.stream().flatMap(List::stream).distinct().toList();
    }

    private static List<String> allOf(List<List<String>> parts) {
        List<List<String>> known =
                parts.stream().filter(part -> !part.isEmpty()).toList();
        if (known.size() <= 1) {
            return known.isEmpty() ? List.of() : known.get(0);
        }
        return List.of(known.stream()
                .map(part -> part.size() == 1 ? part.get(0) : "(" + String.join(OR, part) + ")")
                .collect(Collectors.joining(" ", "(", ")")));
    }

    /** Cuts a phrase at each emoji and change of spacing, where X may split words differently. */
    private static List<String> termsOf(List<String> words) {
        int end = words.size();
        var terms = new ArrayList<String>();
        for (int from = 0; from < end; ) {
            String first = words.get(from);
            Predicate<String> continues = isSpaced(first)
                    ? StreamRules::isSpaced
                    : word -> SpelledWords.isUnspaced(first) && SpelledWords.isUnspaced(word);
            int to = from + 1;
            while (to < end && continues.test(words.get(to))) {
                to++;
            }
            String run = String.join(isSpaced(first) ? " " : "", words.subList(from, to));
            terms.add(to - from > 1 || run.equals("and") || run.equals("or") ? '"' + run + '"' : run);
            from = to;
        }
        return terms;
    }

    private static boolean isSpaced(String word) {
        return !SpelledWords.isUnspaced(word) && Character.getType(word.codePointAt(0)) != Character.OTHER_SYMBOL;
    }
}
