package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

class ReplayPaceTest {
    private static final Calendar CALENDAR = new Calendar(ZoneId.of("Asia/Kathmandu"));
    private static final LocalDate FIRST = LocalDate.of(2024, 3, 1);

    private final List<Duration> announced = new ArrayList<>();
    private Duration now = Duration.ZERO;
    private final ReplayPace dayEachSecond = new ReplayPace(
            86_400,
            new ReplayDays(FIRST, FIRST.plusDays(9), List.of(), new TreeMap<>(), 0, 0, 0, 0),
            CALENDAR,
            Schedule.DEFAULT,
            () -> now.toNanos(),
            announced::add);

    @Test
    void timeStartsOnlyWhenAllPostsAreCounted() {
        long start = dayEachSecond.limit(Long.MIN_VALUE);
        now = Duration.ofHours(1);
        assertThat(dayEachSecond.limit(Long.MIN_VALUE)).isEqualTo(start);
        assertThat(dayEachSecond.limit(start)).isEqualTo(start);

        now = now.plusSeconds(3);
        assertThat(dayEachSecond.limit(start)).isEqualTo(sealOf(FIRST.plusDays(2)));
        now = now.plusSeconds(7);
        assertThat(dayEachSecond.limit(start)).isEqualTo(Progress.END);
        assertThat(announced).containsExactly(Duration.ofSeconds(10));
    }

    @Test
    void aResumedReplayGoesOnFromItsLastDay() {
        long stored = sealOf(FIRST.plusDays(5));
        dayEachSecond.limit(stored);
        now = Duration.ofSeconds(1);

        assertThat(dayEachSecond.limit(stored)).isEqualTo(sealOf(FIRST.plusDays(6)));
        assertThat(announced).containsExactly(Duration.ofSeconds(4));
    }

    private static long sealOf(LocalDate day) {
        return Schedule.DEFAULT.sealTime(CALENDAR.bucketOf(Grain.DAY, CALENDAR.startOf(day)));
    }
}
