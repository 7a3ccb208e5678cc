package org.tidewatch.core.theme;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThemeQueryTest {
    private final InventedStream stream = new InventedStream();

    private List<ThemePost> posts(int count, String words) {
        return stream.about(count, words, "en", null);
    }

    @Test
    void pairsCommonWordsAndCountsWhatATopicWouldMatch() {
        List<ThemePost> members = Stream.of(
                        posts(30, "#HighParkFire"),
                        posts(20, "fire in Costa Rica"),
                        posts(10, "ニタゼンです"),
                        posts(5, "smoke"))
                .flatMap(List::stream)
                .toList();
        List<ThemePost> others = Stream.of(posts(90, "fire him"), posts(90, "Costa Rica"), posts(2, "ニタゼン"))
                .flatMap(List::stream)
                .toList();
        assertThat(ThemeQuery.propose(List.of("fire", "#highparkfire", "costa rica", "ニタゼン", "near"), members, others))
                .contains(new ThemeQuery("highparkfire OR (fire AND \"costa rica\") OR ニタゼン", 60, 65, 2, 182));
    }

    @Test
    void aThemeWithNoWordsHasNoQuery() {
        assertThat(ThemeQuery.propose(List.of(), posts(20, "any"), List.of())).isEmpty();
    }
}
