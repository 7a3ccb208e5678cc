package org.tidewatch.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.time.Span;

class DemoPositionTest {
    private static final long MINUTE = 60_000;

    @Test
    void aDemoWithNoSavedPositionGoesOnBehindItsLastRecord() {
        var records = new ArrayList<Input>();
        assertThat(DemoPosition.after(records::forEach)).isEmpty();

        records.addAll(List.of(tickFor(20, 30), tickFor(10, 20)));
        assertThat(DemoPosition.after(records::forEach))
                .contains(new DemoPosition(10 * MINUTE, 30 * MINUTE, 30 * MINUTE));

        long time = 34 * MINUTE;
        records.add(new Post("p", 0, "a", time, time, "rain", "en", false, "plan", "posts", null, null, null, null));
        assertThat(DemoPosition.after(records::forEach))
                .contains(new DemoPosition(10 * MINUTE, 35 * MINUTE, 35 * MINUTE));
    }

    private static Tick tickFor(long from, long to) {
        var spans = List.of(new Span(from * MINUTE, to * MINUTE));
        return new Tick(to * MINUTE, List.of(new Tick.Coverage("plan", "posts", spans, List.of(), List.of())));
    }
}
