package org.tidewatch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LiveSplitsTest {
    private final LiveSplits splits = new LiveSplits();

    @Test
    void aValueThatCannotNameASeriesCountsAsOther() {
        assertThat(Stream.of(null, "north", "*", "cohort:1", "x".repeat(101), "a\0b", "half \ud83c")
                        .map(splits::nameOf))
                .containsExactly("(empty)", "north", "(*)", "(cohort:1)", "(other)", "(other)", "(other)");
    }

    @Test
    void theLimitHoldsAcrossARestart() {
        splits.resume(
                IntStream.range(1, Splits.MAX_VALUES).mapToObj(i -> "r" + i).toList());

        assertThat(Stream.of("last", "one more", "r7", "last").map(splits::nameOf))
                .containsExactly("last", "(other)", "r7", "last");
    }
}
