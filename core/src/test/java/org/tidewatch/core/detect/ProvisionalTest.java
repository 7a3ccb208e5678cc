package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;

/** The towns' topics have daily and weekly rhythms, and more noise than chance. */
class ProvisionalTest {
    private static final int WARM_UP = Method.ADAPTIVE.warmUpDays();
    private static final String ZONE = Town.CALENDAR.zone().getId();
    private static final SpikeDetector LIVE = new SpikeDetector(Method.ADAPTIVE, 2, ZONE, true);

    @Test
    void aLargeRiseAlarmsFromTheThirdDayAndIsProvisionalUntilTheWarmUpEnds() {
        Town.Topic topic = new Town(3, WARM_UP + 1).topic(0, 50, 50);

        assertThat(alertOn(LIVE, topic.days(), 1, 6)).isEmpty();
        assertThat(alertOn(LIVE, topic.days(), 2, 6)).map(Alert::provisional).contains(true);
        assertThat(alertOn(LIVE, topic.days(), WARM_UP - 1, 6))
                .map(Alert::provisional)
                .contains(true);
        assertThat(alertOn(LIVE, topic.days(), WARM_UP, 6))
                .map(Alert::provisional)
                .contains(false);
        assertThat(alertOn(LIVE, topic.hours(), 24 + 18, 30)).isEmpty();
        assertThat(alertOn(LIVE, topic.hours(), 48 + 18, 30))
                .map(Alert::provisional)
                .contains(true);
    }

    @Test
    void aReplayStaysSilentInItsWarmUp() {
        Town.Topic topic = new Town(3, WARM_UP).topic(0, 50, 50);

        assertThat(alertOn(SpikeDetector.defaults(ZONE), topic.days(), 5, 30)).isEmpty();
        assertThat(alertOn(SpikeDetector.defaults(ZONE), topic.hours(), 5 * 24, 30))
                .isEmpty();
    }

    @Test
    void aFewQuietTownsKeepToTheBudget() {
        assertThat(falseAlarmsAMonth(3, 1)).isLessThan(2);
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void manyQuietTownsKeepToTheBudgetAndFindLargeRises() {
        for (int topics : new int[] {1, 10}) {
            double raised = falseAlarmsAMonth(400 / topics, topics);
            System.out.printf(Locale.ROOT, "%d topics: %.2f false alerts a month%n", topics, raised);
            assertThat(raised).isLessThan(2);
        }
        for (int posts : new int[] {5, 50}) {
            List<Town.Topic> topics = IntStream.range(0, 100)
                    .mapToObj(town -> new Town(900 + town, 9).topic(0, posts, posts))
                    .toList();
            for (int day : new int[] {2, 8}) {
                for (int rise : new int[] {2, 3, 5, 10}) {
                    long days = topics.stream()
                            .filter(topic ->
                                    alertOn(LIVE, topic.days(), day, rise).isPresent())
                            .count();
                    long hours = topics.stream()
                            .filter(topic -> alertOn(LIVE, topic.hours(), 24 * day + 15, rise)
                                    .isPresent())
                            .count();
                    System.out.printf(
                            Locale.ROOT,
                            "%d posts an hour, day %d, x%d: %d%% of days, %d%% of hours%n",
                            posts,
                            day + 1,
                            rise,
                            days,
                            hours);
                    assertThat(days).isGreaterThanOrEqualTo(rise >= 5 ? 90 : 0);
                }
            }
        }
    }

    /** Each town starts on another weekday. Every alert counts, though several would make one episode. */
    private static double falseAlarmsAMonth(int towns, int topics) {
        long alerts = 0;
        for (int number = 0; number < towns; number++) {
            int skipped = number % 7;
            var town = new Town(7_000 + number, WARM_UP + skipped);
            var series = new ArrayList<List<SignalRow>>();
            for (int i = 0; i < topics; i++) {
                Town.Topic topic = town.topic(i);
                series.add(topic.days().subList(skipped, topic.days().size()));
                series.add(topic.hours().subList(24 * skipped, topic.hours().size()));
            }
            var watchlist = new Watchlist();
            series.forEach(rows -> rows.forEach(watchlist::add));
            alerts += series.stream()
                    .mapToLong(rows -> LIVE.judge(rows, 0, Long.MAX_VALUE, watchlist)
                            .alerts()
                            .size())
                    .sum();
        }
        return 30.0 * (double) alerts / (towns * Method.ADAPTIVE.provisionalDays());
    }

    private static Optional<Alert> alertOn(SpikeDetector detector, List<SignalRow> rows, int index, int rise) {
        var seen = new ArrayList<>(rows.subList(0, index));
        seen.add(Town.scaled(rows.get(index), rows.get(index).series(), rise, 1));
        return detector.judge(seen, rows.get(index).bucket().start(), Long.MAX_VALUE, new Watchlist()).alerts().stream()
                .filter(alert -> alert.signal().equals(Measures.POSTS))
                .findFirst();
    }
}
