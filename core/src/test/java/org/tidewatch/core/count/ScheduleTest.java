package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    @ParameterizedTest
    @ValueSource(ints = {1, 72, 720})
    void aSamplesTextExpiresWhileDeletionsCanStillFindItsPost(int textHours) {
        var schedule = new Schedule(Duration.ofHours(1), Duration.ofHours(textHours), Duration.ofDays(7));
        long held = schedule.textLife().plus(schedule.labellingTime()).toMillis();

        assertThat(schedule.forgetTime(0)).isGreaterThan(held);
    }

    @Test
    void noChangeReopensABucketOrLetsAPostIntoOneThatIsSealed() {
        var random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            Schedule schedule = anySchedule(random);
            long clock = 0;
            for (int change = 0; change < 4; change++) {
                clock += random.nextInt(100) * HOUR + random.nextInt(2);
                Schedule next = schedule.followedBy(anySchedule(random), clock);
                for (long end = clock - 240 * HOUR - clock % HOUR; end < clock + 48 * HOUR; end += HOUR) {
                    long before = schedule.earliestSealTime(end);
                    long after = next.earliestSealTime(end);
                    assertThat(before <= clock ? after == before : after > clock)
                            .isTrue();
                }
                for (long arrival : new long[] {clock - 50 * HOUR, clock, clock + 1, clock + 50 * HOUR}) {
                    assertThat(next.earliestSealTime(next.horizon(arrival) + 1)).isGreaterThan(arrival);
                }
                assertThat(next.textHorizon(clock + 1)).isGreaterThanOrEqualTo(schedule.textHorizon(clock));
                schedule = next;
            }
        }
    }

    @Test
    void aChangeTakesFullEffectOnceItsDurationsHavePassed() {
        var longer = new Schedule(Duration.ofDays(7), Duration.ofDays(9), Duration.ZERO);
        Schedule changed = Schedule.DEFAULT.followedBy(longer, 0);
        long later = 6 * 24 * HOUR;

        assertThat(changed.horizon(later)).isEqualTo(longer.horizon(later));
        assertThat(changed.textHorizon(later)).isEqualTo(longer.textHorizon(later));
        assertThat(changed.forgetTime(0)).isEqualTo(longer.forgetTime(0));
    }

    private static Schedule anySchedule(Random random) {
        return new Schedule(
                Duration.ofHours(random.nextInt(1, 169)), Duration.ofHours(random.nextInt(1, 200)), Duration.ZERO);
    }
}
