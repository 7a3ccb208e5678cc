package org.tidewatch.core.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.topic.QueryMatcher;

class PreviewTest {
    @Test
    void wordsStandOutOnlyIfTheyAreRareElsewhereAndSeveralAuthorsUseThem() {
        var posts = new ArrayList<Preview.Post>();
        for (int i = 0; i < 10; i++) {
            posts.add(post("author " + i, "the flood reached the bridge", 3));
            posts.add(post("one author", "the flood took Marigold", 1));
            posts.add(post("author " + i, "the bus reached town", 6));
        }

        var preview = new Preview(QueryMatcher.of("flood"), new SplitSample(posts));

        assertThat(preview.matching()).isEqualTo(40);
        assertThat(preview.all()).isEqualTo(100);
        assertThat(preview.commonWords(9))
                .containsExactly(new Preview.Word("flood", 1, 0), new Preview.Word("bridge", 0.75, 0));
    }

    private static Preview.Post post(String author, String text, double weight) {
        return new Preview.Post(
                0, null, List.of(), new SampledPost(author + text, "posts", author, text, List.of(), weight));
    }
}
