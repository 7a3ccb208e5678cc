package org.tidewatch.research.steering;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.tidewatch.core.Digests;
import org.tidewatch.core.post.SyntheticPosts;
import org.tidewatch.research.Checks;

/** Makes samples into an archive's posts, spread evenly over some hours, each by an invented author of its own. */
public record Drill(Instant start, int hours) {
    public record Post(
            String id,
            @JsonProperty("created_at") String createdAt,
            String author,
            String text,
            String lang,
            boolean synthetic) {}

    public Drill {
        Checks.within(SteeringSettings.HOURS, hours, 1, 24 * 366);
    }

    /** In time order. They are shuffled first, or the best texts would come first and make a trend. */
    public List<Post> postsOf(List<Sample> samples, long seed) {
        var texts = new ArrayList<>(samples.stream().map(Sample::text).toList());
        Collections.shuffle(texts, new Random(seed));
        long seconds = Duration.ofHours(hours).toSeconds();
        return IntStream.range(0, texts.size())
                .mapToObj(i -> postOf(texts.get(i), start.plusSeconds(seconds * i / texts.size())))
                .toList();
    }

    private static Post postOf(String text, Instant time) {
        String id = SyntheticPosts.ID_PREFIX + Digests.shortId(time.toString(), text);
        return new Post(id, time.toString(), id, text, "en", true);
    }
}
