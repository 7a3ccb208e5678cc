package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;

/**
 * A query that would make a theme a topic, and what it matches among the posts that it was tried on.
 *
 * @param caught of the theme's {@code posts}
 * @param othersCaught of the {@code others}, which are the period's posts outside the theme
 */
public record ThemeQuery(String query, int caught, int posts, int othersCaught, int others) {
    private static final int MOST_CLAUSES = 6;
    /** A clause must add this part of the theme, beyond the other posts that it adds. */
    private static final double LEAST_GAIN = 0.02;

    private record Clause(String text, BitSet matches) {}

    /**
     * Joins the theme's words, and pairs of them, with {@code OR} for as long as that catches more of the theme than of the rest.
     *
     * @param words as in {@link Theme#words}
     * @return empty if there are no words
     */
    public static Optional<ThemeQuery> propose(List<String> words, List<ThemePost> members, List<ThemePost> others) {
        List<Clause> clauses = clausesOf(
                words, Stream.concat(members.stream(), others.stream()).toList());
        var chosen = new ArrayList<String>();
        var caught = new BitSet();
        while (!clauses.isEmpty() && chosen.size() < MOST_CLAUSES) {
            Clause best =
                    Collections.max(clauses, Comparator.comparingInt(clause -> gainOf(clause, caught, members.size())));
            if (!chosen.isEmpty() && gainOf(best, caught, members.size()) <= LEAST_GAIN * members.size()) {
                break;
            }
            chosen.add(best.text());
            caught.or(best.matches());
        }
        int inTheme = caught.get(0, members.size()).cardinality();
        return chosen.isEmpty()
                ? Optional.empty()
                : Optional.of(new ThemeQuery(
                        String.join(" OR ", chosen),
                        inTheme,
                        members.size(),
                        caught.cardinality() - inTheme,
                        others.size()));
    }

    private static List<Clause> clausesOf(List<String> words, List<ThemePost> posts) {
        List<Clause> single = words.stream()
                .map(word -> new Clause(quoted(word), new BitSet()))
                .toList();
        var matcher = new QueryMatcher(
                single.stream().map(clause -> Query.parse(clause.text())).toList(), WordRules.PRESENT);
        for (int i = 0; i < posts.size(); i++) {
            BitSet matching = matcher.matching(
                    new Passage(posts.get(i).text(), posts.get(i).language()), List.of());
            for (int word = matching.nextSetBit(0); word >= 0; word = matching.nextSetBit(word + 1)) {
                single.get(word).matches().set(i);
            }
        }
        var clauses = new ArrayList<>(single);
        for (int first = 0; first < single.size(); first++) {
            for (Clause second : single.subList(first + 1, single.size())) {
                var both = (BitSet) second.matches().clone();
                both.and(single.get(first).matches());
                clauses.add(new Clause("(" + single.get(first).text() + " AND " + second.text() + ")", both));
            }
        }
        return clauses;
    }

    private static String quoted(String word) {
        String bare = word.replace("#", "").replace("\"", "");
        return StringUtils.isAlphanumeric(bare) && !Set.of("and", "or", "not").contains(bare) ? bare : '"' + bare + '"';
    }

    private static int gainOf(Clause clause, BitSet caught, int members) {
        var added = (BitSet) clause.matches().clone();
        added.andNot(caught);
        return 2 * added.get(0, members).cardinality() - added.cardinality();
    }
}
