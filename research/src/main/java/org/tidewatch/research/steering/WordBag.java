package org.tidewatch.research.steering;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.research.Checks;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.steering.Attribute;
import org.tidewatch.scorer.steering.LanguageModel;

/** Turns words into the tokens that begin them. */
final class WordBag {
    /** A shorter beginning leads to too many other words. */
    private static final int SHORTEST_BEGINNING = 4;

    /** Each different word leaves this share of the doubt that a text is about the bag. */
    private static final double DOUBT_LEFT = 0.45;

    private WordBag() {}

    static AttributeModel of(Aim aim, List<String> words, LanguageModel model, ProgressListener progress) {
        var tokens = new ArrayList<Integer>();
        var unusable = new ArrayList<String>();
        for (String word : words) {
            if (!tokens.addAll(beginningsOf(word, model))) {
                unusable.add(word);
            }
        }
        Checks.require(
                !tokens.isEmpty(), aim.setting(), aim + ": the language model has a token for none of its words");
        if (!unusable.isEmpty()) {
            progress.note("%s: %d of %d words cannot steer, as the language model has no token for them: %s"
                    .formatted(
                            aim,
                            unusable.size(),
                            words.size(),
                            StringUtils.abbreviate(String.join(", ", unusable), 200)));
        }
        Pattern any = Pattern.compile(
                words.stream().map(Pattern::quote).collect(Collectors.joining("|", "(?<!\\w)(?:", ")(?!\\w)")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
        return new AttributeModel(
                aim,
                new Attribute.Bag(tokens.stream().mapToInt(Integer::intValue).toArray(), aim.signedStrength()),
                text -> 1 - Math.pow(DOUBT_LEFT, (double) differentMatches(any, text.text())));
    }

    private static long differentMatches(Pattern words, String text) {
        return words.matcher(text)
                .results()
                .map(match -> match.group().toLowerCase(Locale.ROOT))
                .distinct()
                .count();
    }

    private static List<Integer> beginningsOf(String word, LanguageModel model) {
        return Stream.of(word, StringUtils.capitalize(word))
                .map(form -> model.encode(" " + form))
                .filter(tokens ->
                        tokens.length == 1 || model.spell(tokens[0]).strip().length() >= SHORTEST_BEGINNING)
                .map(tokens -> tokens[0])
                .toList();
    }
}
