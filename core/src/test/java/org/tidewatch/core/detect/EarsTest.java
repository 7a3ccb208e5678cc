package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tidewatch.core.detect.Days.last;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.detect.classic.Ears;
import org.tidewatch.core.detect.classic.Ears.Variant;

/** The baselines here are 8, 10 and 12 in some order: mean 10, standard deviation 2. */
class EarsTest {
    private static final double Z = 1.959964;

    private static Ears ears(Variant variant) {
        return new Ears(variant, 3, 0, 0.025);
    }

    @Test
    void c1LooksAtTheDaysJustBefore() {
        Judgement day = last(ears(Variant.C1), Days.of(99, 8, 10, 12, 16));
        assertThat(day.expected()).isEqualTo(10);
        assertThat(day.score()).isEqualTo(3);
        assertThat(day.upper()).isCloseTo(10 + 2 * Z, within(1e-6));
    }

    @Test
    void c2LeavesTwoDaysOut() {
        assertThat(last(ears(Variant.C2), Days.of(8, 10, 12, 99, 99, 16)).score())
                .isEqualTo(3);
    }

    @Test
    void c3SumsTheExcessOfThreeDaysWithToday() {
        List<DailyCount> days = Days.of(8, 10, 12, 8, 10, 13, 14, 13);
        Judgement day = last(ears(Variant.C3), days);
        assertThat(day.score()).isEqualTo(0.5 + 1 + 0.5);
        assertThat(day.upper()).isCloseTo(10 + 2 * (1 + Z - 1.5), within(1e-6));
        assertThat(day.alarms(13)).isTrue();
        assertThat(ears(Variant.C3).judge(days).subList(0, 7)).containsOnly(Optional.empty());
    }

    @Test
    void aFlatBaselineAlarmsOnAnyRiseUnlessTheDeviationHasAFloor() {
        assertThat(Days.alarming(ears(Variant.C1), Days.of(0, 0, 0, 0, 1))).containsExactly(4L);
        assertThat(Days.alarming(new Ears(Variant.C1, 3, 1, 0.025), Days.of(0, 0, 0, 0, 1)))
                .isEmpty();
    }
}
