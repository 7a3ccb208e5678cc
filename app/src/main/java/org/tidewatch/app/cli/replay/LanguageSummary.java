package org.tidewatch.app.cli.replay;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tidewatch.core.language.LanguageTags;

/** Says how many of a replay's posts go unscored, and which languages have series. */
final class LanguageSummary {
    private static final int MOST_NAMED = 5;

    private LanguageSummary() {}

    /** {@code unscored} is by language, and has the posts with no text under {@code und}. */
    static void printUnscored(Map<String, Long> unscored, long posts, PrintWriter out) {
        long total = unscored.values().stream().mapToLong(Long::longValue).sum();
        if (total == 0) {
            out.printf(Locale.ROOT, "Unscored: 0 of %,d posts%n", posts);
            return;
        }
        List<Map.Entry<String, Long>> named = unscored.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .limit(MOST_NAMED)
                .toList();
        long others = total - named.stream().mapToLong(Map.Entry::getValue).sum();
        out.printf(
                Locale.ROOT,
                "Unscored: %,d of %,d posts (%.1f%%), left out of every share: %s%s%n",
                total,
                posts,
                100.0 * total / posts,
                named.stream().map(LanguageSummary::describe).collect(joining(", ")),
                others == 0 ? "" : String.format(Locale.ROOT, ", others %,d", others));
    }

    static void printSeries(List<String> languages, PrintWriter out) {
        if (!languages.isEmpty()) {
            out.println("Languages with series of their own: " + String.join(", ", languages)
                    + " (files hold them with --by-language)");
        }
    }

    private static String describe(Map.Entry<String, Long> posts) {
        String code = posts.getKey();
        String name = code.equals(LanguageTags.UNDETERMINED)
                ? "no text or no known language"
                : LanguageTags.nameOf(code) + " (" + code + ")";
        return String.format(Locale.ROOT, "%s %,d", name, posts.getValue());
    }
}
