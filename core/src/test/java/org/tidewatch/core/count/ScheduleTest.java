package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 72, 720})
    void aSamplesTextExpiresWhileDeletionsCanStillFindItsPost(int textHours) {
        var schedule = new Schedule(Duration.ofHours(1), Duration.ofHours(textHours), Duration.ofDays(7));
        long held = schedule.textLife().plus(schedule.labellingTime()).toMillis();

        assertThat(schedule.forgetTime(0)).isGreaterThan(held);
    }
}
