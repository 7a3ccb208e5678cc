package org.tidewatch.scorer.text;

import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tidewatch.scorer.files.BundledFiles;

/**
 * Rewrites a post as BERTweet's training tweets were: cut into words, numbers, emoticons and marks, with placeholders
 * for mentions and links, names for emoji, and contractions set apart.
 */
final class TweetWords {
    private static final String EMOJI_STYLE = "\uFE0F";
    private static final String LETTER = "[\\w&&[^\\d_]]";
    private static final String GAP = "[ *.)-]{0,9}";
    private static final String EYES = "[:;=8]";
    private static final String NOSE = "[o*'-]?";
    private static final String MOUTH = "[()\\[\\]{}dp/:@|\\\\]";

    /** The first kind that fits wins. Repeats are bounded, so that no post takes long. */
    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "https?://[^\\s()<>{}\\[\\]]*[^\\s()<>{}\\[\\]`!;:'\".,?«»“”‘’]",
                    "(?<!@)[a-z0-9]{1,63}+(?:[.-][a-z0-9]{1,63}+){0,9}\\.[a-z]{2,13}\\b/?(?!@)",
                    "(?:\\+?[01]" + GAP + ")?(?:\\(?\\d{3}" + GAP + ")?\\d{3}" + GAP + "\\d{4}",
                    "[<>]?" + EYES + NOSE + MOUTH,
                    MOUTH + NOSE + EYES + "[<>]?",
                    "<3",
                    "<[^>\\s]{1,99}>",
                    "-+>|<-+",
                    "@\\w+",
                    "#+\\w[\\w'-]*\\w",
                    LETTER + "[" + LETTER + "'_-]+" + LETTER,
                    "[+-]?\\d+[,/.:-]\\d+[+-]?",
                    "\\w+",
                    "\\.(?:\\s{0,9}\\.){1,99}",
                    "\\S"),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

    private static final Pattern RUN_OF_MARKS = Pattern.compile("([^a-zA-Z0-9])\\1{3,}+");
    private static final Pattern CONTRACTION = Pattern.compile("(?:(?<!ca|ai)n ?'t|'m|'re|'s|'ll|'d|'ve)(?= )");
    private static final Pattern TIME_OF_DAY = Pattern.compile(" ([ap]) \\. m(?: (\\.)|(?= ))");

    private static final Map<String, String> EMOJI = BundledFiles.lines("emoji-names.tsv").stream()
            .map(line -> line.split("\t"))
            .collect(Collectors.toMap(
                    fields -> Character.toString(Integer.parseInt(fields[0], 16)), fields -> ":" + fields[1] + ":"));

    private TweetWords() {}

    static String normalize(String text) {
        String plain = text.replace("’", "'").replace("…", "...");
        var words = new StringJoiner(" ");
        for (Matcher token = TOKEN.matcher(RUN_OF_MARKS.matcher(plain).replaceAll("$1$1$1")); token.find(); ) {
            words.add(rewritten(token.group()));
        }
        String split = CONTRACTION
                .matcher(words.toString().replace("cannot ", "can not "))
                .replaceAll(ending -> " " + ending.group().replace(" ", ""));
        return TIME_OF_DAY
                .matcher(split)
                .replaceAll(" $1.m$2")
                .replaceAll("(?U)\\s+", " ")
                .strip();
    }

    private static String rewritten(String token) {
        String lowerCase = token.toLowerCase(Locale.ROOT);
        if (lowerCase.startsWith("http") || lowerCase.startsWith("www")) {
            return "HTTPURL";
        }
        if (token.equals(EMOJI_STYLE)) {
            return "";
        }
        return token.startsWith("@") ? "@USER" : EMOJI.getOrDefault(token, token);
    }
}
