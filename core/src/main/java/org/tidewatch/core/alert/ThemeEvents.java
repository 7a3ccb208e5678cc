package org.tidewatch.core.alert;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.core.alert.Episode.Member;

/**
 * Gives the alerts of themes their events. A theme's alerts on days in a row are one event, in whatever topic. It joins at most one
 * event of the series, as a busy stream has a new theme nearly every day, and those must not tie all other events together.
 */
final class ThemeEvents {

    /** Of the rise of a series, the part that a theme must be large enough to make. */
    private static final double LEAST_OF_RISE = 0.5;

    /** Of a theme, the part that one place's rise must be. */
    private static final double LEAST_IN_PLACE = 0.3;

    /** Of the larger of a theme of {@code all} and a topic's rise, the part that the smaller must be. */
    private static final double LIKE_SIZE = 0.75;

    private ThemeEvents() {}

    /** The alerts are in {@link Member#ORDER}. */
    static void join(List<Member> alerts, Partition events) {
        Map<LocalDate, List<Member>> ofSeries =
                alerts.stream().filter(member -> !member.isOfTheme()).collect(groupingBy(Member::date));
        Map<String, List<Member>> byTheme = alerts.stream()
                .filter(Member::isOfTheme)
                .collect(groupingBy(member -> member.alert().signal()));
        for (List<Member> ofTheme : byTheme.values()) {
            for (List<Member> run : runsOf(ofTheme)) {
                run.forEach(member -> events.join(run.get(0), member));
                run.stream()
                        .flatMap(theme -> riseOf(theme, ofSeries.getOrDefault(theme.date(), List.of())).stream())
                        .findFirst()
                        .ifPresent(rise -> events.join(rise, run.get(0)));
            }
        }
    }

    private static List<List<Member>> runsOf(List<Member> alerts) {
        var runs = new ArrayList<List<Member>>();
        LocalDate last = LocalDate.MIN;
        for (Member member : alerts) {
            if (member.date().isAfter(last.plusDays(1))) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(member);
            last = member.date();
        }
        return runs;
    }

    private static Optional<Member> riseOf(Member theme, List<Member> sameDay) {
        return sameDay.stream()
                .filter(other -> other.version().topic().equals(theme.version().topic())
                        && theme.excess() >= LEAST_OF_RISE * other.excess()
                        && (!other.slice().placed() || other.excess() >= LEAST_IN_PLACE * theme.excess()))
                .max(comparingDouble(other -> other.alert().score()))
                .or(() -> riseOfLikeSize(theme, sameDay));
    }

    /** A topic's event is also a theme of {@code all}, and is often too small to lift that series. */
    private static Optional<Member> riseOfLikeSize(Member theme, List<Member> sameDay) {
        return sameDay.stream()
                .filter(other -> theme.isOfAllPosts()
                        && !other.isOfAllPosts()
                        && Math.min(theme.excess(), other.excess())
                                >= LIKE_SIZE * Math.max(theme.excess(), other.excess()))
                .max(comparingDouble(other -> other.alert().score()));
    }
}
