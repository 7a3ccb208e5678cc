package org.tidewatch.research.concepts;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.research.BundledLists;

/** The embeddings of the built-in posts about nothing in particular, by language. */
public record BaselinePosts(Map<String, float[][]> embeddings) {
    private static final List<String> LANGUAGES =
            List.of("en", "de", "es", "fr", "it", "pt", "nl", "pl", "ru", "ar", "ja", "zh");

    /** Those in the languages that a signal reads, or all of them if it names none that has any. */
    public static BaselinePosts in(List<String> languages, TextEncoder encoding) {
        List<String> named = LANGUAGES.stream().filter(languages::contains).toList();
        var texts = new LinkedHashMap<String, List<String>>();
        (named.isEmpty() ? LANGUAGES : named)
                .forEach(language -> texts.put(
                        language, BundledLists.linesOf(BaselinePosts.class, "everyday/" + language + ".txt")));
        // One call fills the encoder's batches better than one for each language.
        float[][] rows =
                encoding.embed(texts.values().stream().flatMap(List::stream).toList());
        var embeddings = new LinkedHashMap<String, float[][]>();
        int next = 0;
        for (var own : texts.entrySet()) {
            embeddings.put(
                    own.getKey(),
                    Arrays.copyOfRange(rows, next, next + own.getValue().size()));
            next += own.getValue().size();
        }
        return new BaselinePosts(embeddings);
    }
}
