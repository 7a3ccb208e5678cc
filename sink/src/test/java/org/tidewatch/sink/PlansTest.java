package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.sink.series.DataSets;

class PlansTest extends StoreFixture {
    private static final Plan WIDER = new Plan(
            Map.of("Capitol", "capitol OR \"Kongreß\""),
            "Europe/Berlin",
            PLAN.model(),
            Map.of("bluesky", Reach.WHOLE, "x", Reach.TOPICS),
            List.of("en", "de"));

    private final DataSets dataSets = store.dataSets();

    @Test
    void plansComeBackAsTheyWereWithTheCurrentOneLast() {
        dataSets.adopt(ID, WIDER);

        assertThat(dataSets.plansOf(ID)).containsExactly(PLAN, WIDER);
        assertThat(stored().zone()).isEqualTo(WIDER.zone());
        assertThat(dataSets.plansOf("other")).isEmpty();
    }

    @Test
    void aPlanAwaitsItsBackfillUntilThatIsDone() {
        assertThat(dataSets.awaitsBackfill(ID, WIDER)).isFalse();

        dataSets.adopt(ID, WIDER);
        dataSets.backfilled(ID, PLAN);
        assertThat(dataSets.awaitsBackfill(ID, WIDER)).isTrue();

        dataSets.backfilled(ID, WIDER);
        assertThat(dataSets.awaitsBackfill(ID, WIDER)).isFalse();
    }

    @Test
    void aPlanThatIsTakenUpAgainIsCurrentAndHasMissedPosts() {
        dataSets.backfilled(ID, PLAN);
        dataSets.adopt(ID, WIDER);
        dataSets.adopt(ID, PLAN);

        assertThat(dataSets.plansOf(ID)).containsExactly(WIDER, PLAN);
        assertThat(stored().versionsOf("Capitol"))
                .containsExactly(WIDER.versions().get(1), CAPITOL);
        assertThat(dataSets.awaitsBackfill(ID, PLAN)).isTrue();
    }

    @Test
    void anUnknownDataSetAdoptsNothing() {
        assertThatThrownBy(() -> dataSets.adopt("other", WIDER)).hasMessageContaining("no data set");
    }
}
