package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Withdrawal;

class RecurringIdsTest {
    private static final long ARCHIVED = PostEvent.ARCHIVED;

    @Test
    void everyIdThatIsNamedAgainIsFoundAndFewOthersAre() {
        var finder = new RecurringIds.Finder();
        finder.note(new Deletion("p49999", ARCHIVED, Deletion.Scope.POST));
        IntStream.range(0, 50_000).forEach(i -> finder.note(post("p" + i, null)));
        IntStream.range(0, 500).forEach(i -> finder.note(post("p" + i * 100, null)));
        finder.note(post("repost", "p7"));

        RecurringIds found = finder.result();

        assertThat(IntStream.range(0, 500)).allMatch(i -> found.hasPost("p" + i * 100));
        assertThat(found.hasPost("p49999") && found.hasPost("p7")).isTrue();
        assertThat(IntStream.range(0, 50_000)
                        .filter(i -> found.hasPost("p" + i))
                        .count())
                .isLessThan(3_000);
        assertThat(found.hasOwners()).isFalse();
    }

    @Test
    void anIdIsStillKnownOnceItsFilterIsFull() {
        var seen = new SeenIds();

        assertThat(IntStream.range(0, 200_000).filter(i -> seen.add("p" + i)).count())
                .isLessThan(100);
        assertThat(IntStream.range(0, 200_000).allMatch(i -> seen.add("p" + i))).isTrue();
    }

    @Test
    void aNoticeOfAnOwnerConcernsItsPosts() {
        var finder = new RecurringIds.Finder();
        Post post = post("p", null);
        finder.note(post);
        assertThat(finder.result().concern(post)).isFalse();
        assertThat(RecurringIds.ANY.concern(post)).isTrue();

        finder.note(Withdrawal.ofTexts("ada", ARCHIVED, Long.MAX_VALUE));
        assertThat(finder.result().concern(post)).isTrue();
    }

    private static Post post(String id, @Nullable String original) {
        return new Post(
                id, 0, "ada", 0, ARCHIVED, "", null, original != null, "plan", "source", original, null, null, null);
    }
}
