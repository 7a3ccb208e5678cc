package org.tidewatch.scorer.custom;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Phrase;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;

/** Which posts a {@link CustomSignal} reads, and toward which of its labels each counts. Threads may share it. */
public final class SignalRule {
    private final CustomSignal signal;
    private final List<String> names;
    private final boolean sendsTextOut;
    private final @Nullable QueryMatcher query;

    /** By the place of each label that has words. */
    private final Map<Integer, QueryMatcher> words = new HashMap<>();

    public SignalRule(CustomSignal signal) {
        this.signal = signal;
        names = signal.signals();
        sendsTextOut =
                signal.method() instanceof Method.Asked asked && asked.kind().equals(Method.Asked.CHAT);
        query = signal.query() == null ? null : QueryMatcher.ofText(signal.query());
        for (int label = 0; label < names.size(); label++) {
            List<Query> phrases = signal.labels().get(label).words().stream()
                    .<Query>map(word -> new Phrase(word, false, false, Folding.LOOSE))
                    .toList();
            if (!phrases.isEmpty()) {
                words.put(label, new QueryMatcher(phrases, WordRules.PRESENT));
            }
        }
    }

    public boolean reads(Passage passage) {
        return !passage.text().isBlank()
                && !(passage.concealed() && sendsTextOut)
                && signal.covers(passage.language())
                && (query == null || query.matches(passage));
    }

    /** Whether a post has one of the words that count toward a label whatever its score. */
    public boolean hasWordOf(int label, Passage passage) {
        QueryMatcher matcher = words.get(label);
        return matcher != null && matcher.matches(passage);
    }

    /** The signals that a post counts toward, given a score for each label. */
    public List<String> decide(float[] scores, Passage passage) {
        List<String> byScore = signal.decide(scores, passage.language());
        return words.isEmpty()
                ? byScore
                : IntStream.range(0, names.size())
                        .filter(label -> byScore.contains(names.get(label)) || hasWordOf(label, passage))
                        .mapToObj(names::get)
                        .toList();
    }
}
