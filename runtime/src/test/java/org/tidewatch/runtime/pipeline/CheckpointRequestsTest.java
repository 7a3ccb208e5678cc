package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.count.OperatorMetric;

class CheckpointRequestsTest {
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void onceAllPostsAreTakenItAsksAtEachNewTickAndAgainWhileTheStoreIsBehind() {
        var requests = new CheckpointRequests(100, nanos::get);
        assertThat(requests.isDue(taken(99), 5, 0)).isFalse();
        assertThat(requests.isDue(taken(100), 5, 0)).isTrue();
        assertThat(requests.isDue(taken(100), 5, 0)).isFalse();
        assertThat(requests.isDue(taken(100), 6, 1)).isTrue();
        nanos.addAndGet(2_000_000_000L);
        assertThat(requests.isDue(taken(100), 6, 6)).isFalse();
        assertThat(requests.isDue(taken(100), 6, 1)).isTrue();
    }

    @Test
    void aResumedJobHasTakenAllOnceItTakesNoMore() {
        var requests = new CheckpointRequests(0, nanos::get);
        assertThat(requests.isDue(List.of(), 5, 0)).isFalse();
        assertThat(requests.isDue(taken(7), 5, 0)).isFalse();
        assertThat(requests.isDue(taken(7), 5, 0)).isTrue();
    }

    private static List<OperatorMetric.Reading> taken(int posts) {
        return List.of(OperatorMetric.RECORDS_IN.reading("ledger", posts, 0));
    }
}
