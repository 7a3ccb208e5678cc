package org.tidewatch.core.count;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.signal.Scores;

/**
 * The posts that wait for one slow signal, oldest first. The signal misses a post that finds the queue full or waits too
 * long, whatever the post says, so the posts that it does score stay a fair sample. Thread-safe.
 */
public final class SlowSignalQueue {
    /** Every checkpoint saves the queue, with its texts. */
    static final int CAPACITY = 10_000;

    static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private record Waiting(PendingScore pending, Instant since) {}

    private final InstantSource clock;
    private final Map<String, Waiting> byPost = new LinkedHashMap<>();
    private final Set<PendingScore> beingScored = new HashSet<>();
    private final List<LateScore> settled = new ArrayList<>();

    public SlowSignalQueue(InstantSource clock) {
        this.clock = clock;
    }

    /** An edit replaces the text that was waiting. */
    public synchronized void add(PendingScore pending) {
        byPost.remove(pending.post());
        if (byPost.size() < CAPACITY) {
            byPost.put(pending.post(), new Waiting(pending, clock.instant()));
            notifyAll();
        } else {
            settled.add(new LateScore(pending, null));
        }
    }

    /** For a deleted post, whose text must go no further. */
    public synchronized void remove(String post) {
        byPost.remove(post);
    }

    /** For a post whose text was withdrawn while it waited. It keeps its place. */
    public synchronized void conceal(String post) {
        byPost.computeIfPresent(
                post, (same, waiting) -> new Waiting(waiting.pending().concealed(), waiting.since()));
    }

    /** Returns the scores that have come since the last call, and the posts that were missed. */
    public synchronized List<LateScore> drain() {
        Instant overdue = clock.instant().minus(LONGEST_WAIT);
        for (var oldest = byPost.values().iterator(); oldest.hasNext(); ) {
            Waiting waiting = oldest.next();
            if (waiting.since().isAfter(overdue)) {
                break;
            }
            if (!beingScored.contains(waiting.pending())) {
                settled.add(new LateScore(waiting.pending(), null));
                oldest.remove();
            }
        }
        List<LateScore> scores = List.copyOf(settled);
        settled.clear();
        return scores;
    }

    /** All that was added and that {@link #drain} has not yet returned. */
    public synchronized List<PendingScore> pending() {
        var all = new ArrayList<PendingScore>(settled.size() + byPost.size());
        settled.forEach(score -> all.add(score.pending()));
        byPost.values().forEach(waiting -> all.add(waiting.pending()));
        return all;
    }

    /** Waits for work. The posts stay in the queue, and are not missed before {@link #release}. */
    synchronized List<PendingScore> take(int most) throws InterruptedException {
        while (byPost.isEmpty()) {
            wait();
        }
        List<PendingScore> oldest =
                byPost.values().stream().limit(most).map(Waiting::pending).toList();
        beingScored.addAll(oldest);
        return oldest;
    }

    synchronized void settle(List<PendingScore> taken, List<Scores> scores) {
        for (int i = 0; i < taken.size(); i++) {
            Waiting waiting = byPost.get(taken.get(i).post());
            if (waiting != null && waiting.pending().equals(taken.get(i))) {
                byPost.remove(taken.get(i).post());
                settled.add(new LateScore(taken.get(i), scores.get(i)));
            }
        }
    }

    synchronized void release() {
        beingScored.clear();
    }
}
