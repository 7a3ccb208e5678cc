package org.tidewatch.core.seed;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

class CollectedHoursTest {
    private static final Calendar UTC = new Calendar(ZoneId.of("UTC"));
    private static final long HOUR = Duration.ofHours(1).toMillis();

    @Test
    void partialEndsOutagesAndStraysAreNotCovered() {
        CollectedHours hours = of(60, hour -> {
            int day = hour / 24;
            if (day < 40) {
                return hour % 24 == 9 ? 1 : 0;
            }
            boolean down = hour < 40 * 24 + 12 || hour >= 59 * 24 + 6 || day == 45 || (day == 50 && hour % 24 >= 18);
            return down ? 0 : day == 52 ? 3 : 50;
        });

        assertThat(IntStream.of(10, 40, 41, 45, 50, 52, 58, 59).mapToObj(day -> shareOf(hours, day)))
                .containsExactly(0.0, 0.5, 1.0, 0.0, 0.75, 0.0, 1.0, 0.25);
    }

    @Test
    void quietNightsAndAnEventAreCovered() {
        CollectedHours hours = of(20, hour -> hour % 24 < 7 ? 0 : hour / 24 == 9 ? 5_000 : 30);

        assertThat(IntStream.range(1, 20).mapToObj(day -> shareOf(hours, day))).containsOnly(1.0);
    }

    @Test
    void aSparseArchiveHasItsZeros() {
        CollectedHours hours = of(30, hour -> hour % 71 == 0 ? 1 : 0);

        assertThat(IntStream.range(0, 29).mapToObj(day -> shareOf(hours, day))).containsOnly(1.0);
    }

    private static CollectedHours of(int days, IntUnaryOperator postsInHour) {
        var posts = new HashMap<Bucket, Long>();
        IntStream.range(0, 24 * days)
                .forEach(hour -> posts.put(UTC.bucketOf(Grain.HOUR, hour * HOUR), (long) postsInHour.applyAsInt(hour)));
        return new CollectedHours(posts, UTC);
    }

    private static double shareOf(CollectedHours hours, int day) {
        return hours.shareOf(UTC.bucketOf(Grain.DAY, day * 24L * HOUR));
    }
}
