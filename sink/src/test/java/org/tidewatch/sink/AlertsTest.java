package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.sink.alerts.StoredAlert;

class AlertsTest extends StoreFixture {
    private static final String FEAR = "emotion.fear";

    @Test
    void aVerdictReplacesItsOwnSeriesFromItsDayOn() {
        judge(CAPITOL, "2021-01-01", alert(FEAR, "2021-01-07", 99));
        judge(
                ALL,
                "2021-01-01",
                alert(FEAR, "2021-01-02", 30),
                alert(FEAR, "2021-01-06", 40),
                alert("posts", "2021-01-06", 45),
                alert(FEAR, "2021-01-07", 50));

        judge(ALL, "2021-01-06", alert(FEAR, "2021-01-06", 41));
        assertThat(alerts()).extracting(stored -> stored.alert().observed()).containsExactly(99L, 41L, 30L);

        judge(ALL, "2021-01-02");
        assertThat(alerts()).extracting(StoredAlert::version).containsExactly(CAPITOL);
    }

    private List<StoredAlert> alerts() {
        return store.alerts().latest(ID, stored().topics(), ALWAYS, 100);
    }
}
