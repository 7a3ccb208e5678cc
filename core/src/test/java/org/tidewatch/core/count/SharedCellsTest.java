package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SharedPosts;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;

class SharedCellsTest {
    private static final long MONDAY = 1_609_718_400_000L;
    private static final long DAY = 86_400_000;
    private static final Plan PLAN =
            new Plan(Map.of("rain", "rain", "sun", "sun", "wind", "wind"), "UTC", Scorer.OFF.fingerprint());

    @Test
    void eachPairOfTopicsCountsTheDaysStandingPostsInAnyOrder() throws Exception {
        var events = new ArrayList<PostEvent>(List.of(
                post("both", 0, MONDAY, "rain and sun", false),
                post("both", 0, MONDAY, "rain and sun", false),
                post("three", 0, MONDAY, "rain, sun and wind", false),
                post("one", 0, MONDAY, "rain", false),
                post("repost", 0, MONDAY, "rain and sun", true),
                post("edited", 0, MONDAY, "rain and wind", false),
                post("edited", 1, MONDAY, "sun and wind", false),
                post("deleted", 0, MONDAY, "rain and wind", false),
                CountingTest.deletion("deleted", PostEvent.ARCHIVED),
                post("later", 0, MONDAY + DAY, "rain and wind", false)));

        for (int seed = 0; seed < 20; seed++) {
            Collections.shuffle(events, new Random(seed));
            var counter = new CountingTest.Counter(List.of(PLAN), Scorer.OFF);
            for (PostEvent event : events) {
                counter.add(List.of(event));
            }

            assertThat(pairsIn(counter.published(SharedPosts.class, Grain.DAY, MONDAY)))
                    .isEqualTo(
                            Map.of(Set.of("rain", "sun"), 2L, Set.of("rain", "wind"), 1L, Set.of("sun", "wind"), 2L));
            assertThat(counter.published(SharedPosts.class, Grain.HOUR, MONDAY)).isEmpty();
            assertThat(counter.rows(Grain.DAY, MONDAY))
                    .isNotEmpty()
                    .noneMatch(row -> row.series().slice().language().startsWith("&"));
        }
    }

    private static Map<Set<String>, Long> pairsIn(List<SharedPosts> published) {
        Map<String, String> topics =
                PLAN.versions().stream().collect(Collectors.toMap(SeriesVersion::id, SeriesVersion::topic));
        var pairs = new HashMap<Set<String>, Long>();
        for (SharedPosts shared : published) {
            // The store looks a pair up under the lesser id.
            assertThat(shared.byVersion().keySet()).allMatch(other -> other.compareTo(shared.version()) > 0);
            shared.byVersion()
                    .forEach((other, posts) ->
                            pairs.put(Set.of(topics.get(shared.version()), topics.get(other)), posts));
        }
        return pairs;
    }

    private static Post post(String id, long version, long time, String text, boolean repost) {
        return new Post(
                id,
                version,
                id,
                time,
                PostEvent.ARCHIVED,
                text,
                null,
                repost,
                PLAN.id(),
                "posts",
                null,
                null,
                null,
                null);
    }
}
