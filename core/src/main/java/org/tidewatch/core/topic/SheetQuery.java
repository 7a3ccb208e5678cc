package org.tidewatch.core.topic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;

/**
 * Translates a query of episomer, or one of epitweetr, which is Twitter's search syntax. {@code a/b} are synonyms, which
 * bind tighter than {@code and}, and that binds tighter than {@code or}. {@code -word} is left out of every alternative
 * of its query, or of its parentheses.
 */
public final class SheetQuery {
    private static final int MOST_DEPTH = 10;
    private static final Pattern TOKEN =
            Pattern.compile("(?U)[()|&/\\-–]|[%1$s][^%1$s]*+[%1$s]?|[^\\s()|&/%1$s]++".formatted(QueryParser.QUOTES));
    private static final Set<String> OR = Set.of("or", "|");
    private static final Set<String> AND = Set.of("and", "&");
    private static final Set<String> MINUS = Set.of("-", "–");
    private static final Set<String> SLASH = Set.of("/");
    private static final Set<String> ENDS = Set.of("", ")");
    /** Reposts are counted apart in any case. */
    private static final Set<String> REPOSTS = Set.of("is:retweet", "filter:retweets", "filter:nativeretweets");

    private final List<String> tokens;
    private int next;

    private SheetQuery(String query) {
        tokens = TOKEN.matcher(query).results().map(MatchResult::group).toList();
    }

    /** Throws a {@link TidewatchException} that says why, if it could only be guessed at. */
    public static String translate(String query) {
        var reader = new SheetQuery(query);
        String translated = reader.group(0);
        if (reader.next < reader.tokens.size()) {
            throw new TidewatchException("')' closes nothing");
        }
        return translated;
    }

    private String group(int depth) {
        var alternatives = new ArrayList<String>();
        var excluded = new ArrayList<String>();
        String afterExclusion = null;
        do {
            var parts = new ArrayList<String>();
            while (!at(ENDS) && !at(OR)) {
                if (skip(MINUS)) {
                    exclude(excluded, depth);
                    afterExclusion = atWord() ? tokens.get(next) : afterExclusion;
                } else if (!skip(AND)) {
                    parts.add(synonyms(depth));
                }
            }
            if (!parts.isEmpty()) {
                alternatives.add(joined(parts, " AND "));
            }
        } while (skip(OR));
        if (alternatives.isEmpty()) {
            throw new TidewatchException("it has no word to look for");
        }
        if (afterExclusion != null && alternatives.size() > 1) {
            throw new TidewatchException("it is unclear whether '" + afterExclusion
                    + "' is wanted or left out; write AND before it, or quote the phrase after the minus sign");
        }
        String wanted = joined(alternatives, " OR ");
        return excluded.isEmpty() ? wanted : enclosed(wanted) + " NOT " + enclosed(joined(excluded, " OR "));
    }

    private void exclude(List<String> excluded, int depth) {
        if (!skip(REPOSTS)) {
            do {
                excluded.add(word(depth));
            } while (skip(SLASH));
        }
    }

    /** Words side by side must all be in a post, in any order, as the platforms' searches have it. */
    private String synonyms(int depth) {
        var synonyms = new ArrayList<String>();
        do {
            var words = new ArrayList<String>();
            do {
                words.add(word(depth));
            } while (atWord());
            synonyms.add(joined(words, " AND "));
        } while (skip(SLASH));
        if (synonyms.size() > 1 && synonyms.stream().anyMatch(synonym -> synonym.matches("[a-zA-Z]|\\d+"))) {
            throw new TidewatchException("'/' would make a synonym of one letter or a number, which matches far too"
                    + " much; put a name such as \"A/H5N1\" in quotation marks");
        }
        return joined(synonyms, " OR ");
    }

    private String word(int depth) {
        if (!atWord()) {
            throw new TidewatchException("a word is missing after '" + (next == 0 ? "" : tokens.get(next - 1)) + "'");
        }
        String token = tokens.get(next++);
        if (token.equals("(")) {
            if (depth == MOST_DEPTH) {
                throw new TidewatchException("it nests more than " + MOST_DEPTH + " levels deep");
            }
            String group = group(depth + 1);
            if (!skip(Set.of(")"))) {
                throw new TidewatchException("'(' is never closed");
            }
            return group;
        }
        if (token.equalsIgnoreCase("not")) {
            throw new TidewatchException("NOT is no operator there; write a minus sign, or put the phrase in quotes");
        }
        if (token.matches("(?!lang:)\\w+:.*")) {
            throw new TidewatchException("'" + token + "' is a search operator that Tidewatch does not have");
        }
        String word = token.replaceFirst("^#", "").replaceAll("(?U)\\s+", " ");
        try {
            Query.parse(word);
            return word;
        } catch (QueryFault fault) {
            throw new TidewatchException("at " + token + ", " + fault.reason(), fault);
        }
    }

    /** A post matches a topic if it matches any of its rows, which have been translated. */
    public static String anyOf(List<String> queries) {
        return joined(queries, " OR ");
    }

    private static String joined(List<String> parts, String operator) {
        List<String> distinct = parts.stream().distinct().toList();
        if (distinct.size() == 1) {
            return distinct.get(0);
        }
        return String.join(
                operator,
                distinct.stream()
                        .map(part -> operator.equals(" OR ") && Query.parse(part) instanceof Query.AnyOf
                                ? part
                                : enclosed(part))
                        .toList());
    }

    private static String enclosed(String query) {
        return Query.parse(query).parts().isEmpty() ? query : "(" + query + ")";
    }

    private boolean atWord() {
        return !(at(ENDS) || at(OR) || at(AND) || at(MINUS) || at(SLASH));
    }

    private boolean at(Set<String> texts) {
        return texts.contains(next < tokens.size() ? tokens.get(next).toLowerCase(Locale.ROOT) : "");
    }

    private boolean skip(Set<String> texts) {
        boolean found = at(texts);
        if (found) {
            next++;
        }
        return found;
    }
}
