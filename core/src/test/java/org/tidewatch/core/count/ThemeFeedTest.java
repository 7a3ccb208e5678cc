package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeRecords;

class ThemeFeedTest {
    private static final Plan PLAN = new Plan(Map.of(), "UTC", Scorer.OFF.fingerprint());

    @Test
    void ofAVeryBusyDayItLeavesOutPostsButNoneThatWillBeRead() {
        int posts = 3 * EmbeddedPost.MOST_IN_A_DAY;
        String plan = PLAN.id();
        List<String> topics = List.of(PLAN.versions().get(0).id());
        var passed = new HashSet<String>();
        var feed = new ThemeFeed(new Plans(List.of(PLAN)), record -> passed.add(ThemeRecords.idOf(record)));
        var read = new HashSet<String>();

        for (int time = 0; time < posts; time++) {
            String id = Integer.toString(time);
            feed.add(
                    new Post(id, 0, null, time, 0, "a text", null, false, plan, "posts", null, null, null, null),
                    Scores.UNSCORED,
                    new Contribution(
                            null, time, false, 1, Map.of(), plan, topics, List.of(), null, null, null, List.of(),
                            Map.of()));
            if (EmbeddedPost.drawOf(time, "a text") < EmbeddedPost.shareRead(posts)) {
                read.add(id);
            }
        }

        assertThat(read.size()).isBetween(posts * 32 / 100, posts * 34 / 100);
        assertThat(passed.size()).isLessThan(posts * 95 / 100);
        assertThat(passed.containsAll(read)).isTrue();
    }
}
