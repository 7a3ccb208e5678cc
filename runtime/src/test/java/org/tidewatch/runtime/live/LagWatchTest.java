package org.tidewatch.runtime.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LagWatchTest {
    @Test
    void lagThatHoversAtTheLimitIsOneAlarm() {
        var watch = new LagWatch(Duration.ofMinutes(5));

        assertThat(Stream.of(299, 301, 299, 302, 151, 150, 299)
                        .map(seconds ->
                                watch.causeAt(Duration.ofSeconds(seconds)).isPresent()))
                .containsExactly(false, true, true, true, true, false, false);
    }
}
