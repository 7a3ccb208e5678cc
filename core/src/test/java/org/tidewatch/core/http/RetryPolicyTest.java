package org.tidewatch.core.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
    @Test
    void pausesDoubleUpToTheLongest() {
        var policy = new RetryPolicy(Duration.ofSeconds(5), Duration.ofSeconds(30));
        assertThat(IntStream.of(0, 1, 2, 3, 1000)
                        .mapToObj(repeats -> policy.pause(repeats).toSeconds()))
                .containsExactly(5L, 10L, 20L, 30L, 30L);
    }
}
