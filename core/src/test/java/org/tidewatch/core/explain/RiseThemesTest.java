package org.tidewatch.core.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.theme.ThemeSplit;

class RiseThemesTest {
    private static final Explanation.Peak PEAK = new Explanation.Peak(
            "posts", "*", "*", "*", Map.of(), "day", "", "", "authors", 200, 100, 80, 121, 140, false);

    private final Random random = new Random(1);

    @Test
    void aRiseIsOneStoryOnlyIfItsPostsShareSomethingNew() {
        List<SampledPost> before = posts("before", 700, 0);

        RiseThemes story = RiseThemes.of(PEAK, posts("now", 200, 90), before);

        assertThat(story.kind()).isEqualTo(ThemeSplit.Kind.ONE_STORY);
        assertThat(story.stories().get(0).words()).contains("bridge");
        assertThat(Json.read(Json.write(story), RiseThemes.class)).isEqualTo(story);
        assertThat(RiseThemes.of(PEAK, posts("now", 200, 0), before).kind()).isEqualTo(ThemeSplit.Kind.SEPARATE_POSTS);
        assertThat(RiseThemes.of(PEAK, List.of(), before)).isNull();
    }

    private List<SampledPost> posts(String name, int count, int ofStory) {
        return IntStream.range(0, count)
                .mapToObj(i -> new SampledPost(
                        name + i, "s", name + i, (i < ofStory ? "bridge " : "") + chatter(), List.of(), 1))
                .toList();
    }

    private String chatter() {
        return IntStream.range(0, 8)
                .mapToObj(i -> "w" + (char) ('a' + random.nextInt(26)) + (char) ('a' + random.nextInt(26)))
                .collect(Collectors.joining(" "));
    }
}
