package org.tidewatch.core.theme;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThemeSplitTest {
    private final InventedStream stream = new InventedStream();
    private final List<ThemePost> usual = stream.ordinary(300);

    private ThemeSplit withAdded(List<ThemePost> added) {
        return ThemeSplit.of(InventedStream.with(stream.ordinary(50), added), usual, 50.0 / (50 + added.size()));
    }

    @Test
    void tellsOneStoryFromSeveralAndFromMoreOfTheSame() {
        ThemeSplit one = withAdded(stream.about(80, "bridge", "en", "bridge"));
        assertThat(one.kind()).isEqualTo(ThemeSplit.Kind.ONE_STORY);
        assertThat(one.stories()).extracting(Theme::words).containsExactly(List.of("bridge"));
        assertThat(withAdded(Stream.of("bridge", "storm", "concert")
                                .flatMap(word -> stream.about(30, word, "en", word).stream())
                                .toList())
                        .kind())
                .isEqualTo(ThemeSplit.Kind.SEVERAL_STORIES);
        assertThat(withAdded(stream.ordinary(200)).kind()).isEqualTo(ThemeSplit.Kind.SEPARATE_POSTS);
    }

    @Test
    void copiesAndOneAccountAreNotSeparatePosts() {
        List<ThemePost> posts = stream.about(80, "coin", "en", "coin");
        assertThat(withAdded(InventedStream.changed(posts, post -> "bot", ThemePost::text))
                        .kind())
                .isEqualTo(ThemeSplit.Kind.REPEATED);
        assertThat(withAdded(InventedStream.changed(
                                posts, ThemePost::authorKey, post -> "Buy cheap coins, great price"))
                        .kind())
                .isEqualTo(ThemeSplit.Kind.REPEATED);
    }

    @Test
    void saysNothingOfTooFewAuthors() {
        assertThat(ThemeSplit.of(stream.ordinary(9), usual, 0).kind()).isEqualTo(ThemeSplit.Kind.TOO_FEW);
        assertThat(ThemeSplit.of(usual, stream.ordinary(9), 0).kind()).isEqualTo(ThemeSplit.Kind.TOO_FEW);
    }
}
