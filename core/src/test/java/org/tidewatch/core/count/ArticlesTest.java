package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Article;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.post.KeptArticle;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;

class ArticlesTest {
    private static final Plan PLAN = new Plan(Map.of("Shock", "shock"), "UTC", "shock");
    private static final List<String> SIGNALS = List.of("suicide.related", "reporting.sensational");
    private static final Article LOUD = new Article("example.com", "A shock", "en");

    private static final class FindsShock implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            var found = new Scores(Map.of("reporting.sensational", 1f, "reporting.help", 0f), SIGNALS);
            return passages.stream()
                    .map(passage -> passage.text().contains("shock") ? found : Scores.UNSCORED)
                    .toList();
        }

        @Override
        public String fingerprint() {
            return "shock";
        }

        @Override
        public void close() {}
    }

    @Test
    void aHeadlineReachesTheEvidenceAndChangesNoCount() {
        List<Post> posts = List.of(
                post("link", "", Exposure.SHOWN, LOUD),
                post("calm", "Tea", Exposure.SHOWN, new Article("example.com", "A fair", "en")),
                post("own", "A shock", Exposure.SHOWN, new Article("example.com", "", null)),
                post("hidden", "", Exposure.CONCEALED, LOUD));

        Ledger.Result result = apply(posts);

        List<String> topics =
                PLAN.versions().stream().map(version -> version.id()).toList();
        assertThat(result.evidence())
                .map(kept -> ((Evidence.Kept) kept).article())
                .containsExactly(
                        new KeptArticle("example.com", SIGNALS, topics),
                        null,
                        new KeptArticle("example.com", List.of(), List.of()),
                        new KeptArticle(null, SIGNALS, topics));
        List<Post> bare =
                posts.stream().map(post -> post.with(post.exposure(), null)).toList();
        assertThat(result.changes())
                .usingRecursiveComparison()
                .isEqualTo(apply(bare).changes());
    }

    private static Ledger.Result apply(List<Post> posts) {
        return new Ledger(new Plans(List.of(PLAN)), new FindsShock()).apply(List.<PostEvent>copyOf(posts), Map.of());
    }

    private static Post post(String id, String text, Exposure exposure, @Nullable Article article) {
        return new Post(id, 0, id, 1, 1, text, "en", false, PLAN.id(), "posts", null, null, null, List.of())
                .with(exposure, article);
    }
}
