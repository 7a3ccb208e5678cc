package org.tidewatch.core.explain;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.topic.Words;

/** The words and hashtags of a post that an explanation may name. */
public final class Vocabulary {
    // The sign comes first, so that the slow look behind is made only there.
    private static final Pattern HASHTAG = Pattern.compile("#(?<![\\p{L}\\p{N}&]#)\\p{L}[\\p{L}\\p{M}\\p{N}_]*+");
    /** As in handles written with no {@code @}, and in phone numbers. */
    private static final Pattern PERSONAL = Pattern.compile("_|\\d{5}|^\\p{L}++\\d{3}");

    private static final int LONGEST = 40;

    private Vocabulary() {}

    /** Where a script has no spaces, each pair of characters stands in for a word. */
    static Set<String> wordsOf(SampledPost post) {
        List<String> words = Words.of(HASHTAG.matcher(post.text()).replaceAll(" "));
        var found = new HashSet<String>();
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            if (Words.isUnspaced(word)) {
                if (at > 0 && Words.isUnspaced(words.get(at - 1))) {
                    found.add(words.get(at - 1) + word);
                }
            } else if (word.length() > 1 && isSafe(word)) {
                found.add(word);
            }
        }
        return found;
    }

    static Set<String> hashtagsOf(SampledPost post) {
        return HASHTAG.matcher(Normalizer.normalize(post.text(), Normalizer.Form.NFKC))
                .results()
                .map(MatchResult::group)
                .map(hashtag -> hashtag.toLowerCase(Locale.ROOT))
                .filter(hashtag -> hashtag.length() <= LONGEST)
                .collect(Collectors.toSet());
    }

    /** Whether a word has no look of a handle or of a number that leads to a person. */
    public static boolean isSafe(String word) {
        return word.length() <= LONGEST
                && (StringUtils.isAlpha(word) || !PERSONAL.matcher(word).find());
    }
}
