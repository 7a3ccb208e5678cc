package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.sink.evidence.StoredSample;

class ConcealedSamplesTest extends LabellingFixture {
    @Test
    void aSampleSaysWhatItCouldNotDrawFromAndLosesATextThatIsWithdrawn() throws Exception {
        keepPosts(PLAN, 40);
        conceal(0, 30);

        StoredSample sample = draw("'size':40");

        var report = json("samples/" + sample.id() + QUERY);
        assertThat(report.get("population").asInt()).isEqualTo(10);
        assertThat(report.get("concealed").asInt()).isEqualTo(30);
        assertThat(STORE.evidenceScan().sample(ID, PLAN.wholeSources(), 100)).hasSize(10);

        conceal(30, 39);
        assertThat(STORE.labels().contentsOf(sample).values())
                .filteredOn(content -> content.text() != null)
                .singleElement()
                .matches(content -> content.text().endsWith("(39)"));
    }

    private static void conceal(int from, int to) {
        keep(IntStream.range(from, to)
                .<Evidence>mapToObj(i -> new Evidence.Text("post-" + i, null, List.of()))
                .toList());
    }
}
