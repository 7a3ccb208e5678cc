package org.tidewatch.web.validation;

import io.javalin.http.BadRequestResponse;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.topic.Words;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.web.http.Caller;

/** Who labels a sample. Those who share the link are one caller, so each of them gives a name. */
final class Coders {
    private static final int MAX_NAME = 60;

    private Coders() {}

    static List<String> of(List<SamplePost> posts) {
        return posts.stream()
                .flatMap(post -> Stream.concat(post.labels().keySet().stream(), post.skippers().stream()))
                .distinct()
                .sorted()
                .toList();
    }

    /** The caller's name as a coder. Another spelling of a known name does not pass for a second coder. */
    static String nameOf(Caller caller, @Nullable String given, List<SamplePost> posts) {
        if (caller.via() != Caller.Via.LINK) {
            return caller.name();
        }
        String name = Normalizer.normalize(given == null ? "" : given, Normalizer.Form.NFKC)
                .replaceAll("[\\s\\p{Cc}]+", " ")
                .strip();
        if (name.isEmpty() || name.length() > MAX_NAME) {
            throw new BadRequestResponse("'coder' must be your name, in at most " + MAX_NAME
                    + " characters. It tells you from the others who use this link.");
        }
        List<String> known = of(posts);
        List<String> words = wordsOf(name);
        return known.contains(name)
                ? name
                : known.stream()
                        .filter(coder -> !words.isEmpty() && wordsOf(coder).equals(words))
                        .findFirst()
                        .orElse(name);
    }

    /** Leaves out case, accents, invisible characters, punctuation and the order of the words. */
    private static List<String> wordsOf(String name) {
        return Stream.of(name.split("[\\s\\p{P}]+"))
                .map(word -> String.join("", Words.of(word)))
                .filter(word -> !word.isEmpty())
                .sorted()
                .toList();
    }
}
