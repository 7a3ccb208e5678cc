package org.tidewatch.core.alert;

import static java.util.Comparator.comparingDouble;
import static java.util.function.BinaryOperator.maxBy;
import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import org.tidewatch.core.alert.Episode.Member;

/**
 * How large and how lasting a rise is.
 *
 * @param times how many times the expected level it reached
 * @param extra how many authors or posts it had above the expected level, over all of its days
 * @param estimated whether {@code extra} is scaled up from a sample
 */
public record EpisodeSize(double times, double extra, int days, Alert.Unit unit, boolean estimated) {
    public EpisodeSize(double times, double extra, int days, Alert.Unit unit) {
        this(times, extra, days, unit, false);
    }

    /** A multiple of next to nothing says little, so at least one is taken to be expected. */
    public static double times(long observed, double expected) {
        return observed / Math.max(1, expected);
    }

    /** Each day counts once, with its strongest alert. An hour stands for its day only if the day did not alarm. */
    public static EpisodeSize of(Episode episode) {
        Collection<Member> strongest = episode.alerts().stream()
                .collect(toMap(
                        Member::date,
                        member -> member,
                        maxBy(comparingDouble((Member member) -> member.isOfDay() ? 1 : 0)
                                .thenComparingDouble(member -> member.alert().score()))))
                .values();
        boolean estimated = strongest.stream().anyMatch(Member::isOfSample);
        return new EpisodeSize(
                strongest.stream()
                        .mapToDouble(member ->
                                times(member.alert().observed(), member.alert().expected()))
                        .max()
                        .orElseThrow(),
                strongest.stream().mapToDouble(Member::excess).sorted().sum(),
                strongest.size(),
                // Few authors are drawn twice, so a sample's authors stand for posts.
                estimated ? Alert.Unit.POSTS : episode.peak().alert().unit(),
                estimated);
    }
}
