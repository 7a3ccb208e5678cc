package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Grouping;
import org.tidewatch.core.alert.InventedCounts;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;

/** False alarms of a whole {@link Town}, with every signal of its hours and days under watch. */
class BudgetTest {
    private static final int WARM_UP = Method.ADAPTIVE.warmUpDays();

    /** Each a month. */
    private record Raised(double hours, double days, double episodes) {
        Raised plus(Raised other) {
            return new Raised(hours + other.hours, days + other.days, episodes + other.episodes);
        }
    }

    @Test
    void twelveTopicsKeepToTheBudgetOfOne() {
        Raised one = raised(new Town(1, WARM_UP + 90), 1, 3, 20);
        Raised twelve = raised(new Town(1, WARM_UP + 90), 12, 3, 20);

        assertThat(one.episodes()).isBetween(1.0, 20.0);
        assertThat(twelve.episodes()).isBetween(1.0, 20.0);
    }

    /** Prints the figures of docs/alerts.md. */
    @ParameterizedTest
    @CsvSource({"1, 15, 2", "10, 3, 2", "40, 2, 2", "10, 1, 10"})
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void townsOfAnySizeKeepToTheirBudget(int topics, int towns, double budget) {
        var sum = new Raised(0, 0, 0);
        for (int town = 0; town < towns; town++) {
            sum = sum.plus(raised(new Town(500 + town, WARM_UP + 240), topics, 8 * towns, budget));
        }
        System.out.printf(Locale.ROOT, "%d topics, budget %s, %d months: %s%n", topics, budget, 8 * towns, sum);
        assertThat(sum.episodes()).isBetween(budget / 20, budget);
    }

    private static Raised raised(Town town, int topics, double months, double budget) {
        var watchlist = new Watchlist();
        for (int number = 0; number < topics; number++) {
            Town.Topic topic = town.topic(number);
            topic.hours().forEach(watchlist::add);
            topic.days().forEach(watchlist::add);
        }
        var detector =
                new SpikeDetector(Method.ADAPTIVE, budget, Town.CALENDAR.zone().getId());
        var sum = new Raised(0, 0, 0);
        for (int number = 0; number < topics; number++) {
            Town.Topic topic = town.topic(number);
            var alerts = new ArrayList<Episode.Member>();
            for (List<SignalRow> rows : List.of(topic.hours(), topic.days())) {
                detector.judge(rows, 0, Long.MAX_VALUE, watchlist)
                        .alerts()
                        .forEach(alert -> alerts.add(new Episode.Member(topic.version(), Slice.ALL, alert)));
            }
            long hours = alerts.stream()
                    .filter(member -> member.alert().bucket().grain() == Grain.HOUR)
                    .count();
            int episodes = Grouping.episodesOf("town", PlaceSettings.NONE, alerts, new Rises(new InventedCounts()), 0)
                    .size();
            sum = sum.plus(new Raised(hours / months, (alerts.size() - hours) / months, episodes / months));
        }
        return sum;
    }
}
