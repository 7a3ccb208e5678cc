package org.tidewatch.research.detection;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.EpisodeSize;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.alert.SeverityRule;
import org.tidewatch.core.detect.Judgement;
import org.tidewatch.core.table.CountRow;

/** Groups a series' alarms on consecutive days or weeks into episodes, and gives each day a severity from earlier days alone. */
public final class SeriesEpisodes {
    private static final int DAYS_IN_WEEK = 7;

    /**
     * An alarming day.
     *
     * @param episode the date on which its episode began
     * @param severity from this day's multiple of the expected level, and its episode's size and length so far
     */
    public record Day(LocalDate episode, Severity severity) {}

    private SeriesEpisodes() {}

    /** An entry for each row, empty where it did not alarm. */
    public static List<Optional<Day>> of(Detection.Judged judged, EpisodeKind kind) {
        List<CountRow> rows = judged.series().rows();
        int step = isWeekly(rows) ? DAYS_IN_WEEK : 1;
        var days = new ArrayList<Optional<Day>>();
        var extraByEpisode = new TreeMap<LocalDate, Double>();
        for (int at = 0; at < rows.size(); at++) {
            CountRow row = rows.get(at);
            Optional<Judgement> alarm = judged.days().get(at).filter(day -> day.alarms(row.count()));
            if (alarm.isEmpty()) {
                days.add(Optional.empty());
                continue;
            }
            boolean follows = at > 0 && rows.get(at - 1).date().plusDays(step).equals(row.date());
            LocalDate start = follows ? days.get(at - 1).map(Day::episode).orElse(row.date()) : row.date();
            long observed = row.count();
            double expected = alarm.get().expected();
            var size = new EpisodeSize(
                    EpisodeSize.times(observed, expected),
                    extraByEpisode.merge(start, observed - expected, Double::sum),
                    (int) ChronoUnit.DAYS.between(start, row.date()) + step,
                    Alert.Unit.POSTS);
            List<Double> earlier = List.copyOf(extraByEpisode
                    .subMap(start.minus(SeverityRule.MEMORY), start)
                    .values());
            days.add(Optional.of(new Day(start, new SeverityRule(kind, size, earlier).severity())));
        }
        return days;
    }

    private static boolean isWeekly(List<CountRow> rows) {
        return IntStream.range(1, rows.size())
                .allMatch(at ->
                        rows.get(at).date().getDayOfWeek() == rows.get(0).date().getDayOfWeek());
    }
}
