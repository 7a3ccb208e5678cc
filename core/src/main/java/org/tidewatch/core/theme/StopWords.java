package org.tidewatch.core.theme;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Words;

/** Words that name no theme. They go by the post's language, since "die" and "war" mean much in English and little in German. */
final class StopWords {
    private static final String EVERY_LANGUAGE = "*";
    private static final Map<String, StopWords> BY_LANGUAGE = read();

    private final Keys keys = new Keys();

    /** A post of unknown language loses the stop words of all, and one of a language with no list those of English. */
    static StopWords of(@Nullable String language) {
        return Objects.requireNonNull(
                BY_LANGUAGE.getOrDefault(LanguageTags.orUndetermined(language), BY_LANGUAGE.get("en")));
    }

    boolean has(int key) {
        return keys.numberOf(key) != Keys.ABSENT;
    }

    private static Map<String, StopWords> read() {
        var lists = new HashMap<String, StopWords>();
        var everywhere = new ArrayList<String>();
        var all = new StopWords();
        try (InputStream in = StopWords.class.getResourceAsStream("stop-words.txt")) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                String language = StringUtils.substringBefore(line, ' ');
                String words = Words.in(line.substring(language.length()), Folding.LOOSE)
                        .folded();
                if (language.equals(EVERY_LANGUAGE)) {
                    everywhere.add(words);
                } else if (!language.equals("#")) {
                    lists.computeIfAbsent(language, unused -> new StopWords()).add(words);
                    all.add(words);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lists.put(LanguageTags.UNDETERMINED, all);
        lists.values().forEach(list -> everywhere.forEach(list::add));
        return Map.copyOf(lists);
    }

    private void add(String words) {
        for (String word : StringUtils.split(words, ' ')) {
            keys.add(Keys.of(word));
        }
    }
}
