package org.tidewatch.core.signal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tidewatch.core.Digests;

/** Scores a reposted or copied text once. It remembers digests, so a deleted post leaves no text behind. */
public final class RememberingScorer implements Scorer {
    /** About 25 MB, or twice that with embeddings. */
    private static final int CAPACITY = 16_000;

    private final Scorer scorer;
    private final int capacity;
    private final Map<ByteBuffer, Scores> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

    public RememberingScorer(Scorer scorer) {
        this(scorer, CAPACITY);
    }

    RememberingScorer(Scorer scorer, int capacity) {
        this.scorer = scorer;
        this.capacity = capacity;
    }

    @Override
    public List<Scores> score(List<Passage> passages) {
        MessageDigest sha256 = Digests.sha256();
        List<ByteBuffer> keys = passages.stream()
                .map(passage -> ByteBuffer.wrap(sha256.digest(
                        (passage.concealed() + " " + passage.language() + " " + passage.text()).getBytes(UTF_8))))
                .toList();
        Map<ByteBuffer, Scores> known = recall(keys);
        var unknown = new LinkedHashMap<ByteBuffer, Passage>();
        for (int i = 0; i < keys.size(); i++) {
            if (!known.containsKey(keys.get(i))) {
                unknown.put(keys.get(i), passages.get(i));
            }
        }
        var fresh = scorer.score(List.copyOf(unknown.values())).iterator();
        unknown.keySet().forEach(key -> known.put(key, fresh.next()));
        remember(known);
        return keys.stream().map(key -> Objects.requireNonNull(known.get(key))).toList();
    }

    @Override
    public Object inputOf(Passage passage, String signal) {
        return scorer.inputOf(passage, signal);
    }

    @Override
    public String fingerprint() {
        return scorer.fingerprint();
    }

    @Override
    public List<CustomTask> customTasks() {
        return scorer.customTasks();
    }

    @Override
    public void close() {
        scorer.close();
    }

    private synchronized Map<ByteBuffer, Scores> recall(List<ByteBuffer> keys) {
        var known = new HashMap<ByteBuffer, Scores>();
        keys.forEach(key -> known.computeIfAbsent(key, leastRecentFirst::get));
        return known;
    }

    private synchronized void remember(Map<ByteBuffer, Scores> scores) {
        leastRecentFirst.putAll(scores);
        for (var keys = leastRecentFirst.keySet().iterator(); leastRecentFirst.size() > capacity; keys.remove()) {
            keys.next();
        }
    }
}
