package org.tidewatch.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchesTest {
    @Test
    void batchHoldsOneLengthWithinTheBudgetAndAnOversizedPostGoesAlone() {
        List<String> posts = List.of("aa", "bbb", "cc", "ddddddd", "ee", "ff");

        assertThat(Batches.byLength(posts, String::length, 6))
                .containsExactly(List.of("ddddddd"), List.of("bbb"), List.of("aa", "cc", "ee"), List.of("ff"));
    }

    @Test
    void packedBatchesAreAboutEqualAndHoldNeighboursInLength() {
        List<String> posts = List.of("a", "bbbb", "cc", "ddd", "ee", "f", "g");

        assertThat(Batches.packed(posts, String::length, 12, 100))
                .containsExactly(List.of("bbbb", "ddd"), List.of("cc", "ee", "a", "f", "g"));
        assertThat(Batches.packed(posts, String::length, 100, 4))
                .map(List::size)
                .containsExactly(4, 3);
        assertThat(Batches.packed(List.of(), String::length, 12, 100)).isEmpty();
    }

    @Test
    void longPostIsNotPackedWithSoManyShortOnesThatPaddingThemWouldFillTheGpu() {
        var lengths = new ArrayList<>(Collections.nCopies(2_000, 10));
        lengths.add(500);

        assertThat(Batches.packed(lengths, length -> length, 32_000, 4_000))
                .map(List::size)
                .containsExactly(128, 1_873);
    }
}
