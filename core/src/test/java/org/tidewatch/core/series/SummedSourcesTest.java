package org.tidewatch.core.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SummedSourcesTest {
    @Test
    void aTimelineIsNotAddedToAWholePlatformAndKeepsItsDenominator() {
        Plan plan = planOf(Map.of("bluesky", Reach.WHOLE, "social", Reach.TIMELINE));

        assertThat(plan.wholeSources()).containsExactly("bluesky");
        assertThat(plan.slicesOf("social")).extracting(Slice::source).containsExactly("social");
        assertThat(plan.hasPopulation("social")).isTrue();
    }

    @Test
    void timelinesAloneKeepTheSeriesThatTheyHadAsWholeSources() {
        Plan plan = planOf(Map.of("one", Reach.TIMELINE, "two", Reach.TIMELINE, "x", Reach.TOPICS));
        Plan earlier = planOf(Map.of("one", Reach.WHOLE, "two", Reach.WHOLE, "x", Reach.TOPICS));

        assertThat(plan.versions()).isEqualTo(earlier.versions());
        assertThat(plan.slices()).isEqualTo(earlier.slices());
    }

    private static Plan planOf(Map<String, Reach> sources) {
        return new Plan(Map.of("rain", "rain"), "UTC", "model", sources, List.of());
    }
}
