package org.tidewatch.core.theme;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;

/** Days of invented posts: a few subjects that are always there, and scattered chatter. */
final class InventedStream {
    static final LocalDate FIRST = LocalDate.of(2024, 3, 4);
    static final int DIMENSIONS = 384;
    static final long HOUR = 3_600_000;

    private static final List<String> SUBJECTS = List.of("football", "recipe", "election");
    private static final long SCORED = Measures.mask(List.of("posts", "emotion", "suicide"));

    private final SplittableRandom random = new SplittableRandom(1);
    private int made;
    int day;
    ThemeHistory history = ThemeHistory.EMPTY;

    /** Closes so many ordinary days. */
    InventedStream after(int days) {
        for (int i = 0; i < days; i++) {
            close(List.of());
        }
        return this;
    }

    /** Closes a day that has these posts beside its ordinary ones. */
    Themes close(List<ThemePost> added) {
        return closeOnly(with(ordinary(150), added));
    }

    Themes closeOnly(List<ThemePost> posts) {
        Themes found = Themes.find(period(), posts, history);
        history = found.history();
        day++;
        return found;
    }

    ThemePeriod period() {
        return ThemePeriod.day(FIRST.plusDays(day), ZoneOffset.UTC);
    }

    static List<ThemePost> with(List<ThemePost> some, List<ThemePost> others) {
        return Stream.concat(some.stream(), others.stream()).toList();
    }

    List<ThemePost> ordinary(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    String subject = i % 2 == 0 ? SUBJECTS.get(random.nextInt(SUBJECTS.size())) : "";
                    return post(subject + " " + filler(), "en", subject, i % 24, "");
                })
                .toList();
    }

    /** Posts of as many authors, at noon. An empty meaning gives each its own, and null leaves them unscored. */
    List<ThemePost> about(int count, String words, String language, @Nullable String meaning, String... signals) {
        return IntStream.range(0, count)
                .mapToObj(i -> post(words + " " + filler(), language, meaning, 12, signals))
                .toList();
    }

    static List<ThemePost> changed(
            List<ThemePost> posts, Function<ThemePost, @Nullable String> author, Function<ThemePost, String> text) {
        return posts.stream()
                .map(post -> new ThemePost(
                        post.id(),
                        author.apply(post),
                        post.time(),
                        post.embedding(),
                        text.apply(post),
                        post.measures(),
                        post.language(),
                        post.places(),
                        List.of(),
                        List.of()))
                .toList();
    }

    private ThemePost post(String text, String language, @Nullable String meaning, int hour, String... signals) {
        made++;
        return new ThemePost(
                "post" + made,
                "author" + made,
                FIRST.plusDays(day).toEpochDay() * 24 * HOUR + hour * HOUR,
                meaning == null ? null : near(meaning),
                text,
                meaning == null ? 1 : SCORED | Measures.mask(List.of(signals)),
                language,
                made % 2 == 0 ? List.of("AT") : made % 25 == 0 ? List.of("LI") : List.of(),
                List.of(),
                List.of());
    }

    private String filler() {
        return random.ints(4, 0, 900)
                .mapToObj(word ->
                        "x" + (char) ('a' + word % 26) + (char) ('a' + word / 26 % 26) + (char) ('a' + word / 676))
                .collect(Collectors.joining(" "));
    }

    /** Two posts with one meaning have a cosine near 0.6. */
    private byte[] near(String meaning) {
        var shared = new SplittableRandom(meaning.hashCode());
        var vector = new float[DIMENSIONS];
        for (int k = 0; k < vector.length; k++) {
            vector[k] =
                    (float) ((meaning.isEmpty() ? 0 : 1.2 * (shared.nextDouble() - 0.5)) + random.nextDouble() - 0.5);
        }
        return ThemePost.quantize(vector);
    }
}
