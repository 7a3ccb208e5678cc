package org.tidewatch.core.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RetryAfterTest {
    @Test
    void readsSecondsAndDates() {
        assertThat(waitFor("120")).isEqualTo(Duration.ofMinutes(2));
        assertThat(waitFor("Tue, 31 Dec 2999 23:59:59 GMT")).isGreaterThan(Duration.ofDays(365));
    }

    @Test
    void thePastAndNonsenseAreNoReasonToWait() {
        assertThat(List.of("Wed, 06 Jan 2021 19:30:00 GMT", "-5", "soon"))
                .allSatisfy(header -> assertThat(waitFor(header)).isZero());
    }

    private static Duration waitFor(String header) {
        return RetryAfter.in(HttpHeaders.of(Map.of("Retry-After", List.of(header)), (name, value) -> true));
    }
}
