package org.tidewatch.core.alert;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Explanation;

/**
 * An episode's kind and severity. It holds figures alone, so it is kept after the evidence has gone.
 *
 * @param evidence one sentence on why it is of this kind, and another if it has a ring that did not decide its kind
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
     *     had the same topic and {@link SeverityRule#rankedBy signal}
     */
    public static Assessment of(Episode episode, Rises rises, @Nullable Explanation explanation, List<Double> earlier) {
        Finding finding = new KindRules(episode, rises, explanation).find();
        var rule = new SeverityRule(finding.kind(), sizeOf(episode, finding), earlier);
        Optional<SeverityLimit> limit = SeverityLimit.of(episode, finding.concern())
                .filter(found -> rule.severity().isAbove(found.most()));
        return new Assessment(
                finding.kind(),
                new PostChecks(explanation, 0)
                        .ringBeside()
                        .filter(ring -> finding.kind() != EpisodeKind.COORDINATED)
                        .map(ring -> finding.evidence() + " " + ring)
                        .orElse(finding.evidence()),
                limit.map(SeverityLimit::most).orElse(rule.severity()),
                rule.reason() + limit.map(found -> " " + found.reason()).orElse(""));
    }

    /** Every new theme is many times its expected level. So unless it is of suicide, the series give the size. */
    private static EpisodeSize sizeOf(Episode episode, Finding finding) {
        List<Episode.Member> ofSeries =
                episode.alerts().stream().filter(member -> !member.isOfTheme()).toList();
        return EpisodeSize.of(
                ofSeries.isEmpty() || finding.concern() == Finding.Concern.SUICIDE
                        ? episode
                        : new Episode(
                                episode.id(),
                                episode.dataSetId(),
                                episode.state(),
                                ofSeries,
                                episode.places(),
                                PENDING));
    }
}
