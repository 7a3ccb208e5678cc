package org.tidewatch.core.alert;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Explanation;

/**
 * An episode's kind and severity. It holds figures alone, so it is kept after the evidence has gone.
 *
 * @param evidence one sentence on why it is of this kind
 * @param reason one sentence on why it has this severity
 */
public record Assessment(EpisodeKind kind, String evidence, Severity severity, String reason) {
    /** What an episode has between its grouping and its assessment. */
    public static final Assessment PENDING = new Assessment(
            EpisodeKind.UNCLEAR, "Its kind has not been judged yet.", Severity.LOW, "It has not been judged yet.");

    /**
     * Judges an episode as it now stands.
     *
     * @param explanation null while its posts have not been checked
     * @param earlier the {@link EpisodeSize#extra} of each episode that opened in the year before it, and whose peak
     *     had the same topic and signal
     */
    public static Assessment of(Episode episode, Rises rises, @Nullable Explanation explanation, List<Double> earlier) {
        KindRules.Finding finding = new KindRules(episode, rises, explanation).find();
        var rule = new SeverityRule(finding.kind(), EpisodeSize.of(episode), earlier);
        if (rule.severity() == Severity.HIGH && episode.provisional()) {
            return new Assessment(
                    finding.kind(),
                    finding.evidence(),
                    Severity.MEDIUM,
                    rule.reason() + " Its baseline is too young for the top severity.");
        }
        return new Assessment(finding.kind(), finding.evidence(), rule.severity(), rule.reason());
    }
}
