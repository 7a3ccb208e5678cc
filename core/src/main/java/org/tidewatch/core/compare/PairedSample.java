package org.tidewatch.core.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Overlap;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/** The held posts that either of two versions has in a topic. It is thinned by author, so that authors can be counted. */
final class PairedSample {
    private static final double KEPT_AT_THINNING = 0.75;

    /** Beyond this share of posts that only one of two queries has, they are two topics with one name. */
    private static final double MOST_CHANGED = 2 / 3.0;

    /** A post, and whether the earlier and the later version have it in the topic. */
    record Member(CountedPost post, boolean before, boolean after) {}

    private final Succession succession;
    private final Plan plan;
    private final String earlierTopic;
    private final String earlierPopulation;
    private final boolean readAlike;
    private final boolean askedAlike;
    private final List<Member> members = new ArrayList<>();
    private double share = 1;
    private long from = Long.MAX_VALUE;
    private long to = Long.MIN_VALUE;

    PairedSample(Succession succession, Plan plan) {
        this.succession = succession;
        this.plan = plan;
        this.earlierTopic = succession.earlier().id();
        this.earlierPopulation = succession.earlier().population().id();
        this.readAlike = succession.readAlike();
        this.askedAlike = succession.askedAlike();
    }

    /** Returns whether it took the post, which arrived in the given hour. {@code matches} is given a query. */
    boolean offer(CountedPost post, Bucket arrival, Predicate<String> matches) {
        if (!succession.hours().contains(arrival.start())
                || !post.topics().contains(earlierPopulation)
                || !canTell(post.source())) {
            return false;
        }
        from = Math.min(from, arrival.start());
        to = Math.max(to, arrival.end());
        if (Evidence.drawOf(post.voice()) >= share) {
            return false;
        }
        // The earlier version's backfill may not have reached the evidence yet.
        boolean before = post.topics().contains(earlierTopic)
                || (readAlike && matches.test(succession.earlier().query()));
        boolean after = matches.test(succession.later().query());
        return (before || after) && members.add(new Member(post, before, after));
    }

    /** A source that follows the topics never delivered what only the later query matches. */
    boolean canTell(String source) {
        return plan.sources().get(source) != Reach.TOPICS || askedAlike;
    }

    /** Returns the room that it gave up, by {@link CountedPost#size}. */
    int thin() {
        int size = size();
        share *= KEPT_AT_THINNING;
        members.removeIf(member -> Evidence.drawOf(member.post().voice()) >= share);
        return size - size();
    }

    int size() {
        return members.stream().mapToInt(member -> member.post().size()).sum();
    }

    /** Whether any post was held to compare on, and the versions share enough of the topic's. */
    boolean overlaps() {
        var posts = new Overlap(count(Member::before), count(Member::after), count(one -> one.before() && one.after()));
        return from < to && (succession.keepsQuery() || posts.changedShare() <= MOST_CHANGED);
    }

    Succession succession() {
        return succession;
    }

    boolean readAlike() {
        return readAlike;
    }

    List<Member> members() {
        return members;
    }

    Span compared() {
        return new Span(from, to);
    }

    private long count(Predicate<Member> counts) {
        return members.stream().filter(counts).count();
    }
}
