package org.tidewatch.research.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class HolmTest {
    @Test
    void aLargerValueIsNeverAdjustedToLessThanASmallerOne() {
        assertThat(Holm.adjust(0.04, 0.01, 0.03, 0.005))
                .containsExactly(new double[] {0.06, 0.03, 0.06, 0.02}, within(1e-12));
    }

    @Test
    void tiesAreAdjustedAlikeAndNothingExceedsOne() {
        assertThat(Holm.adjust(0.125, 0.75, 0.125, 0.625)).containsExactly(0.5, 1, 0.5, 1);
    }
}
