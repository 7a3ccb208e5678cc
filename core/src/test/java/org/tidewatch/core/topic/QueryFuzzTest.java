package org.tidewatch.core.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Passage;

class QueryFuzzTest {
    private static final List<String> WORDS = List.of("flood", "flooding", "heat", "wave", "storm");
    private static final List<String> PIECES = List.of(
            "flood", "heat", " ", " ", " ", " AND ", " OR ", "NOT ", "or", "(", ")", "\"", "“", "*", "-", "'", ",", "#",
            "@", "é", "İ", "波", "🌊", "\ud83d", "\u0301", "\u00a0", "\u0000", "\n", "\\", "%s", "1");

    /** A query's text, how tightly it binds (OR 0, AND 1, a term 2), and what it means for words set between spaces. */
    private record Made(String text, int binding, Predicate<String> meaning) {
        String within(int needed) {
            return binding < needed ? "(" + text + ")" : text;
        }
    }

    private final Random random = new Random(5);

    @Test
    void anyTextIsAQueryOrAFaultWithItsPlace() {
        int parsed = 0;
        for (int round = 0; round < 20_000; round++) {
            String text = some(PIECES, random.nextInt(9), "");
            try {
                QueryMatcher query = QueryMatcher.of(text);
                var words = new Passage(text, null);
                assertThat(QueryMatcher.of("NOT (" + text + ")").matches(words))
                        .as(text)
                        .isNotEqualTo(query.matches(words));
                parsed++;
            } catch (TidewatchException e) {
                assertThat(e.getMessage()).as(text).matches("(?s)at character \\d+, .+");
            }
        }
        assertThat(parsed).isGreaterThan(1_000);
    }

    @Test
    void aRandomQueryMeansWhatItsPartsDo() {
        for (int round = 0; round < 2_000; round++) {
            Made made = make(4);
            QueryMatcher query = QueryMatcher.of(made.text());
            for (int post = 0; post < 10; post++) {
                String text = " " + some(WORDS, random.nextInt(6), " ") + " ";
                assertThat(query.matches(new Passage(text, null)))
                        .as("%s in '%s'", made.text(), text)
                        .isEqualTo(made.meaning().test(text));
            }
        }
    }

    @Test
    void queriesThatAreMatchedTogetherMeanWhatTheyDoAlone() {
        List<Made> made = Stream.generate(() -> make(3)).limit(200).toList();
        var matcher = new QueryMatcher(
                made.stream().map(one -> Query.parse(one.text())).toList(), WordRules.PRESENT);
        for (int post = 0; post < 200; post++) {
            String text = " " + some(WORDS, random.nextInt(6), " ") + " ";
            assertThat(matcher.matching(new Passage(text, null), List.of()).stream()
                            .mapToObj(made::get))
                    .containsExactlyElementsOf(made.stream()
                            .filter(one -> one.meaning().test(text))
                            .toList());
        }
    }

    @Test
    void anyTextHasItsOwnWords() {
        List<String> odd = List.of(
                "a", "B", "1", " ", "#", "_", "ﷺ", "½", "لل", "و", "ب", "ｶ", "ﾞ", "ำ", "波", "🇺", "\u0301", "\u200b",
                "\ud83d", "𝗳", "㈱", "ि");
        for (int round = 0; round < 20_000; round++) {
            String text = some(odd, random.nextInt(12), "");
            Words words = Words.in(text, Folding.LOOSE);
            words.forEach((start, end) -> assertThat(words.spelling(start, end)).isNotNull());
            assertThat(words.folded())
                    .as(text)
                    .doesNotContain("  ")
                    .isEqualTo(words.folded().strip());
            if (!words.folded().isEmpty()) {
                assertThat(QueryMatcher.of('"' + text + '"').matches(new Passage("x " + text, null)))
                        .as(text)
                        .isTrue();
            }
        }
    }

    @Test
    void endlessNestingIsRefused() {
        for (String opening : List.of("(", "NOT ", "(NOT a OR ")) {
            assertThatThrownBy(() -> Query.parse(opening.repeat(20_000) + "a")).hasMessageContaining("50 levels");
        }
    }

    private Made make(int depth) {
        int kind = random.nextInt(depth == 0 ? 2 : 6);
        if (kind == 0) {
            String phrase = some(WORDS, 1 + random.nextInt(2), " ");
            return new Made('"' + phrase + '"', 2, text -> text.contains(" " + phrase + " "));
        } else if (kind == 1) {
            String prefix = some(WORDS, 1, "").substring(0, 4);
            return new Made(prefix + "*", 2, text -> text.contains(" " + prefix));
        }
        Made left = make(depth - 1);
        Made right = make(depth - 1);
        return switch (kind) {
            case 2 -> new Made("NOT " + left.within(2), 2, left.meaning().negate());
            case 3 ->
                new Made(left.text() + " OR " + right.text(), 0, left.meaning().or(right.meaning()));
            default ->
                new Made(
                        left.within(1) + (kind == 4 ? " AND " : " ") + right.within(1),
                        1,
                        left.meaning().and(right.meaning()));
        };
    }

    private String some(List<String> choices, int count, String between) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining(between));
    }
}
