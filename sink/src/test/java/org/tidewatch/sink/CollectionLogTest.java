package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.collect.CollectionReport.KeptReject;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.live.CollectionLog;
import org.tidewatch.sink.live.CollectionLog.Clocks;
import org.tidewatch.sink.live.CollectionLog.StoredAlarm;

class CollectionLogTest extends StoreFixture {
    private final CollectionLog log = store.collection();

    @Test
    void cursorsAndCoverageMoveApartAndCoverageOnlyForward() {
        progress(1000, Map.of("bluesky", "1", "x", "a"), Map.of("mastodon", 900L));
        progress(2000, Map.of("bluesky", "2"), Map.of("bluesky", 1900L));
        progress(3000, Map.of(), Map.of("bluesky", 500L));

        assertThat(log.cursorOf(ID, "bluesky")).contains("2");
        assertThat(log.cursorOf(ID, "x")).contains("a");
        assertThat(log.cursorOf(ID, "mastodon")).isEmpty();
        assertThat(log.cursorOf("other", "x")).isEmpty();
        assertThat(log.coveredUntil(ID)).isEqualTo(Map.of("bluesky", 1900L, "mastodon", 900L));
    }

    @Test
    void theCountedClockSurvivesARewind() {
        alarms(1000);
        alarms(9000);
        write(new Progress(5000, Map.of()));
        write(new Progress(4000, Map.of()));

        assertThat(log.clocksOf(ID)).contains(new Clocks(9000, 5000));
    }

    @Test
    void aDataSetMayBeCountedWithoutBeingCollected() {
        write(new Progress(0, Map.of()), new Progress(Progress.END, Map.of()));
        assertThat(log.countedUntil(ID)).isEmpty();

        write(new Progress(5000, Map.of()));
        assertThat(log.countedUntil(ID)).contains(5000L);
        assertThat(log.clocksOf(ID)).isEmpty();
    }

    @Test
    void anAlarmOpensIsRenewedClosesAndOpensAnew() {
        var silent = new CollectionAlarm(Kind.SOURCE, "x", "Silent");
        var refused = new CollectionAlarm(Kind.SOURCE, "x", "Refused");
        var other = new CollectionAlarm(Kind.SOURCE, "bluesky", "Silent");

        alarms(1000, silent);
        alarms(2000, refused, other);
        assertThat(log.alarmsOf(ID, 9))
                .containsExactly(new StoredAlarm(other, 2000, null), new StoredAlarm(refused, 1000, null));

        alarms(3000, refused);
        assertThat(log.alarmsOf(ID, 1)).containsExactly(new StoredAlarm(refused, 1000, null));

        alarms(4000);
        alarms(5000, silent);
        assertThat(log.alarmsOf(ID, 9))
                .containsExactly(
                        new StoredAlarm(silent, 5000, null),
                        new StoredAlarm(other, 2000, 3000L),
                        new StoredAlarm(refused, 1000, 4000L));
    }

    @Test
    void withheldInputsAddUpAndJoinTheLedgersAccounts() {
        withhold(Map.of(Outcome.REJECTED, 2L, Outcome.NOTICE, 1L));
        withhold(Map.of(Outcome.REJECTED, 3L));
        write(new Progress(1000, Map.of(Outcome.NOTICE, 10L)));

        assertThat(stored().accounts()).isEqualTo(Map.of(Outcome.REJECTED, 5L, Outcome.NOTICE, 11L));
    }

    @Test
    void rejectsAreListedNewestFirstUntilTheyExpire() {
        var first = new KeptReject("x", 1000, "No id", "{}");
        var second = new KeptReject("x", 2000, "No time", "{id: string}");
        log.save(ID, new CollectionReport(2000, Map.of(), Map.of(), Map.of(), List.of(first, second), List.of()));
        assertThat(log.rejectsOf(ID, 9)).containsExactly(second, first);
        assertThat(log.rejectsOf(ID, 1)).containsExactly(second);

        store.evidence().expire(ID, 2000);
        assertThat(log.rejectsOf(ID, 9)).containsExactly(second);
    }

    @Test
    void aNulFromASourceDoesNotStopTheReport() {
        var reject = new KeptReject("x", 1000, "Bad\0field", "{a\0b: string}");
        var alarm = new CollectionAlarm(Kind.REJECTS, "x", reject.cause());

        log.save(ID, new CollectionReport(1000, Map.of(), Map.of(), Map.of(), List.of(reject), List.of(alarm)));

        assertThat(log.rejectsOf(ID, 9)).containsExactly(new KeptReject("x", 1000, "Bad field", "{a b: string}"));
        assertThat(log.alarmsOf(ID, 9).get(0).alarm().cause()).isEqualTo("Bad field");
    }

    private void progress(long clock, Map<String, String> cursors, Map<String, Long> coveredUntil) {
        log.save(ID, new CollectionReport(clock, cursors, coveredUntil, Map.of(), List.of(), List.of()));
    }

    private void alarms(long clock, CollectionAlarm... open) {
        log.save(ID, new CollectionReport(clock, Map.of(), Map.of(), Map.of(), List.of(), List.of(open)));
    }

    private void withhold(Map<Outcome, Long> inputs) {
        log.save(ID, new CollectionReport(1000, Map.of(), Map.of(), inputs, List.of(), List.of()));
    }
}
