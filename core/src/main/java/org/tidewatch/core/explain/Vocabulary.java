package org.tidewatch.core.explain;

import java.text.Normalizer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Words;

/** The words and hashtags of a post that an explanation may name. They are compared folded, as topics compare them. */
public final class Vocabulary {
    /** As in handles written with no {@code @}, and in phone numbers. */
    private static final Pattern PERSONAL = Pattern.compile("_|\\d{5}|^\\p{L}++\\d{3}");

    private static final int LONGEST = 40;
    /** So many posts show well enough how a term is spelled. */
    private static final int SPELLINGS_READ = 50;

    /** Is told of each folded term, and where it stands in the folded text. */
    public interface Visitor {
        void visit(String term, int start, int end);
    }

    private Vocabulary() {}

    static Set<String> termsOf(SampledPost post) {
        var terms = new HashSet<String>();
        forEach(Words.in(post.text(), Folding.LOOSE), (term, start, end) -> terms.add(term));
        return terms;
    }

    static Set<String> wordsOf(SampledPost post) {
        Set<String> terms = termsOf(post);
        terms.removeIf(Vocabulary::isHashtag);
        return terms;
    }

    static Set<String> hashtagsOf(SampledPost post) {
        Set<String> terms = termsOf(post);
        terms.removeIf(term -> !isHashtag(term));
        return terms;
    }

    private static boolean isHashtag(String term) {
        return term.startsWith("#");
    }

    /** The inverse of {@link #spellingOf}. */
    static String folded(String spelling) {
        return (isHashtag(spelling) ? "#" : "")
                + Words.in(spelling, Folding.LOOSE).folded();
    }

    /** How the posts that use a term most often write it, in lower case. */
    static String spellingOf(String term, List<SampledPost> uses) {
        var counts = new TreeMap<String, Integer>();
        for (SampledPost post : uses.subList(0, Math.min(uses.size(), SPELLINGS_READ))) {
            Words words = Words.in(post.text(), Folding.LOOSE);
            forEach(words, (found, start, end) -> {
                if (found.equals(term)) {
                    counts.merge(lowerCase(words.spelling(start, end)), 1, Integer::sum);
                }
            });
        }
        String usual =
                Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
        return isHashtag(term) ? "#" + usual : usual;
    }

    /** Where a script has no spaces, each pair of letters stands in for a word. */
    public static void forEach(Words words, Visitor visitor) {
        String text = words.folded();
        words.forEach((start, end) -> {
            if (words.isInHashtag(start)) {
                visitHashtag(words, start, visitor);
            } else if (words.isUnspaced(start)) {
                for (int first = start, second = words.nextBoundary(start); second < end; ) {
                    int after = words.nextBoundary(second);
                    visitor.visit(text.substring(first, after), first, after);
                    first = second;
                    second = after;
                }
            } else if (end - start > 1 && !words.isTied(start)) {
                String word = text.substring(start, end);
                if (isSafe(word)) {
                    visitor.visit(word, start, end);
                }
            }
        });
    }

    /** Whether a word has no look of a handle or of a number that leads to a person. */
    public static boolean isSafe(String word) {
        return word.length() <= LONGEST
                && (StringUtils.isAlpha(word) || !PERSONAL.matcher(word).find());
    }

    private static void visitHashtag(Words words, int start, Visitor visitor) {
        String text = words.folded();
        if (words.beginsHashtag(start) && Character.isLetter(text.codePointAt(start))) {
            int end = words.endOfWord(start);
            while (end < text.length() && words.isInHashtag(end + 1) && !words.beginsHashtag(end + 1)) {
                end = words.endOfWord(end + 1);
            }
            if (end - start < LONGEST) {
                visitor.visit("#" + text.substring(start, end), start, end);
            }
        }
    }

    public static String lowerCase(String spelling) {
        return Normalizer.normalize(spelling, Normalizer.Form.NFKC)
                .replace('İ', 'i')
                .toLowerCase(Locale.ROOT);
    }
}
