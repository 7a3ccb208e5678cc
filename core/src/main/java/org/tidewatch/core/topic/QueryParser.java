package org.tidewatch.core.topic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;

/** Refuses whatever another search syntax would read differently, since a guess here is a silently wrong count. */
final class QueryParser {
    private static final int MAX_DEPTH = 50;
    static final String QUOTES = "\"“”„";
    private static final Pattern TOKEN =
            Pattern.compile("(?U)[()]|=?[%1$s][^%1$s]*+[%1$s]?|[^\\s()%1$s]++".formatted(QUOTES));
    private static final Pattern FOREIGN_OPERATOR = Pattern.compile("[|;]|&&|(?<!\\d),|,(?!\\d)");
    private static final Pattern FOREIGN_MODIFIER = Pattern.compile("[~?^+]|^(?:NEAR|ADJ|W)/?\\d+$|^NEAR$");
    private static final String LANGUAGE = "lang:";
    private static final String EXCEPT = "except:";
    private static final int MAX_PACKS = 10;
    private static final Set<String> OPERATORS = Set.of("AND", "OR", "NOT");

    private record Token(String text, int position) {}

    private final List<Token> tokens = new ArrayList<>();
    private final Function<String, Optional<String>> problemWithPlace;
    private int next;
    private int packs;

    QueryParser(String text, Function<String, Optional<String>> problemWithPlace) {
        this.problemWithPlace = problemWithPlace;
        TOKEN.matcher(text).results().forEach(match -> tokens.add(new Token(match.group(), match.start())));
        tokens.add(new Token("", text.length()));
    }

    Query parse() {
        if (at("")) {
            throw fault("the query is empty");
        }
        Query query = anyOf(0);
        if (!at("")) {
            throw fault("')' closes nothing");
        }
        return query;
    }

    private Query anyOf(int depth) {
        var options = new ArrayList<Query>();
        do {
            options.add(allOf(depth));
        } while (skip("OR"));
        return options.size() == 1 ? options.get(0) : new Query.AnyOf(List.copyOf(options));
    }

    /** Terms side by side are joined by AND. */
    private Query allOf(int depth) {
        var terms = new ArrayList<Query>();
        do {
            terms.add(term(depth));
        } while (skip("AND") || !(at("") || at(")") || at("OR")));
        return terms.size() == 1 ? terms.get(0) : new Query.AllOf(List.copyOf(terms));
    }

    private Query term(int depth) {
        Query term = plainTerm(depth);
        return skip(EXCEPT) ? new Query.Except(term, exceptions(depth)) : term;
    }

    private List<Phrase> exceptions(int depth) {
        int keyword = next - 1;
        Query listed = plainTerm(depth + 1);
        List<Query> options = listed instanceof Query.AnyOf any ? any.options() : List.of(listed);
        if (!options.stream().allMatch(Phrase.class::isInstance)) {
            next = keyword;
            throw fault("except: takes a phrase, or phrases in parentheses with OR between them");
        }
        return options.stream().map(Phrase.class::cast).toList();
    }

    private Query plainTerm(int depth) {
        if (depth > MAX_DEPTH) {
            throw fault("the query nests more than " + MAX_DEPTH + " levels deep");
        }
        if (skip("NOT")) {
            return new Query.Not(term(depth + 1));
        }
        int opening = next;
        if (skip("(")) {
            Query group = anyOf(depth + 1);
            if (!skip(")")) {
                next = opening;
                throw fault("'(' is never closed");
            }
            return group;
        }
        String text = tokens.get(next).text();
        if (at("") || at(")") || OPERATORS.contains(text)) {
            throw fault(at("") ? "a word is missing at the end" : "a word is missing before '" + text + "'");
        }
        Query leaf = leaf(text);
        next++;
        return leaf;
    }

    private Query leaf(String text) {
        for (Dimension dimension : Dimension.OF_PLACES) {
            if (text.startsWith(dimension.id() + ":")) {
                return place(dimension, text.substring(dimension.id().length() + 1));
            }
        }
        if (text.startsWith(EXCEPT)) {
            throw fault("write except: once after a word or a group, as in: heat except:\"Miami Heat\"");
        }
        if (text.startsWith(TopicPack.FIELD)) {
            return pack(text.substring(TopicPack.FIELD.length()));
        }
        return text.startsWith(LANGUAGE) ? language(text.substring(LANGUAGE.length())) : phrase(text);
    }

    private Query pack(String name) {
        if (++packs > MAX_PACKS) {
            throw fault("a query may name at most " + MAX_PACKS + " packs");
        }
        try {
            return new Query.Pack(Query.parse(TopicPack.named(name).text()));
        } catch (TidewatchException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
    }

    private Query place(Dimension dimension, String typed) {
        String code = typed.equals("*") ? Located.ANYWHERE : PlaceSettings.codeIn(typed);
        PlaceTerms.problemWith(code).or(() -> problemWithPlace.apply(code)).ifPresent(problem -> {
            throw fault(problem);
        });
        return new Query.Place(new DimensionValue(dimension.id(), code));
    }

    private Query language(String code) {
        String tag = code.toLowerCase(Locale.ROOT);
        if (!tag.equals(LanguageTags.UNDETERMINED) && !LanguageTags.isPrimary(tag)) {
            throw fault("'" + code + "' is not a language's code; write it as in lang:de");
        }
        return new Query.Language(tag);
    }

    private String quoted(String text) {
        if (text.length() < 2 || QUOTES.indexOf(text.charAt(text.length() - 1)) < 0) {
            throw fault("the quotation mark is never closed");
        }
        return text.substring(1, text.length() - 1).strip();
    }

    private String bare(String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        if (OPERATORS.contains(upper)) {
            throw fault("write %s for the operator, or \"%s\" for the word".formatted(upper, text));
        }
        if (text.startsWith("-") || text.startsWith("!")) {
            throw fault("write NOT before a word to leave it out");
        }
        if (text.startsWith("'") || text.startsWith("‘")) {
            throw fault("put a phrase in double quotation marks");
        }
        if (FOREIGN_OPERATOR.matcher(text).find()) {
            throw fault("join words with OR or AND, not with punctuation");
        }
        if (FOREIGN_MODIFIER.matcher(text).find()) {
            throw fault("'" + text + "' is not supported; the only wildcard is *");
        }
        if (text.contains(":")) {
            throw fault("'" + text + "' is not a known field such as lang:de or place:AT; quote it to match its words");
        }
        return text;
    }

    private Query phrase(String token) {
        boolean exact = token.startsWith("=");
        boolean quoted = token.chars().limit(exact ? 2 : 1).anyMatch(c -> QUOTES.indexOf(c) >= 0);
        String text = quoted ? quoted(token.substring(exact ? 1 : 0)) : bare(token);
        if (text.startsWith("@") || text.contains(" @") || text.contains("://")) {
            throw fault("mentions and links are masked before matching, so '" + text + "' could never match");
        }
        String starred = exact && !quoted ? text.substring(1) : text;
        boolean openStart = starred.startsWith("*");
        boolean openEnd = starred.endsWith("*");
        String words = StringUtils.substring(starred, openStart ? 1 : 0, openEnd ? -1 : starred.length());
        if (words.contains("*")) {
            throw fault("'*' can only begin or end a word or a phrase");
        }
        // What release 0.1.0 took for a word is in stored queries, and must still be read.
        if (SpelledWords.of(words).isEmpty() && Words.of(words).isEmpty()) {
            throw fault("'" + text + "' holds no word");
        }
        return new Phrase(words, openStart, openEnd, exact ? Folding.EXACT : Folding.LOOSE);
    }

    private boolean at(String text) {
        return tokens.get(next).text().equals(text);
    }

    private boolean skip(String text) {
        boolean found = at(text);
        if (found) {
            next++;
        }
        return found;
    }

    private QueryFault fault(String cause) {
        Token token = tokens.get(next);
        return new QueryFault(
                cause, token.position(), token.position() + token.text().length());
    }
}
