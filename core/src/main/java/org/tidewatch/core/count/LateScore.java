package org.tidewatch.core.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Scores;

/**
 * What became of a {@link PendingScore}.
 *
 * @param scores null if the signal missed the post, which lowers its coverage
 */
public record LateScore(PendingScore pending, @Nullable Scores scores) {
    /** Adds the score to the post's contribution, unless the post was edited or deleted meanwhile. */
    void applyTo(Ledger.Result result, Plans plans) {
        LedgerEntry entry = result.entries().getOrDefault(pending.post(), LedgerEntry.UNSEEN);
        Contribution before = entry.standing();
        if (before == null || !entry.isNewest(pending.revision())) {
            return;
        }
        long mask = Contribution.MISSED;
        var packed = new HashMap<>(before.scores());
        if (scores != null) {
            CustomTask task = plans.get(before.plan()).plan().custom().stream()
                    .filter(planned -> planned.version().equals(pending.task()))
                    .findFirst()
                    .orElseThrow();
            if (!task.hasScored(scores)) {
                // The post is outside the signal's topic, sample or languages.
                return;
            }
            mask = task.maskOf(scores);
            PackedScores.put(packed, task, scores);
            Map<String, List<Float>> byLabel = EvidenceMaker.customScoresOf(scores, List.of(task));
            result.evidence().add(new Evidence.Scored(pending.post(), before.repost(), scores.signals(), byLabel));
        }
        Contribution after = before.withCustom(pending.task(), mask, packed);
        result.entries().put(pending.post(), entry.withStanding(after));
        result.changes().add(new Change(pending.post(), before, -1, pending.arrival()));
        result.changes().add(new Change(pending.post(), after, 1, pending.arrival()));
    }
}
