package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tidewatch.core.count.BucketSums.Covered;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/**
 * What the job keeps of a bucket until it seals, apart from the sums of its series.
 *
 * @param revision that of the rows last published
 * @param collected usually one for each source, and more while its topics were collected for different times
 */
public record OpenBucket(Bucket bucket, long revision, Stage stage, List<TopicsTime> collected) {
    /**
     * The time for which some topics were collected.
     *
     * @param scope the id of a {@link SourceScope}, in which no other of these has the same topic
     */
    public record TopicsTime(String scope, List<String> topics, Covered covered) {}

    public static OpenBucket empty(Bucket bucket) {
        return new OpenBucket(bucket, 0, Stage.OPEN, new ArrayList<>());
    }

    /** With the span added to the time of each of the topics. Doing so twice changes nothing. */
    public OpenBucket covering(String scope, Collection<String> topics, Span span) {
        var next = new ArrayList<TopicsTime>();
        Map<String, Covered> byTopic = new HashMap<>();
        for (TopicsTime known : collected) {
            if (known.scope.equals(scope)) {
                known.topics.forEach(topic -> byTopic.put(topic, known.covered));
            } else {
                next.add(known);
            }
        }
        var widened = new HashMap<Covered, Covered>();
        for (String topic : topics) {
            Covered before = byTopic.getOrDefault(topic, Covered.NOTHING);
            byTopic.put(topic, widened.computeIfAbsent(before, unused -> before.plus(new Covered(List.of(span)))));
        }
        var byTime = new LinkedHashMap<Covered, List<String>>();
        new TreeMap<>(byTopic)
                .forEach((topic, time) -> byTime.computeIfAbsent(time, unused -> new ArrayList<>())
                        .add(topic));
        byTime.forEach((time, alike) -> next.add(new TopicsTime(scope, alike, time)));
        next.sort(Comparator.comparing(TopicsTime::scope));
        return new OpenBucket(bucket, revision, stage, next);
    }

    /** The next revision. The stage never moves back, although the clock does after a recovery. */
    public OpenBucket revised(Stage reached) {
        return new OpenBucket(bucket, revision + 1, reached.compareTo(stage) > 0 ? reached : stage, collected);
    }
}
