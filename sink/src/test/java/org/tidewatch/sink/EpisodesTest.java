package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.core.alert.EpisodeChange.Kind.CLOSED;
import static org.tidewatch.core.alert.EpisodeChange.Kind.OPENED;
import static org.tidewatch.core.alert.EpisodeChange.Kind.REOPENED;
import static org.tidewatch.core.alert.EpisodeChange.Kind.WIDENED;
import static org.tidewatch.core.alert.EpisodeChange.Kind.WITHDRAWN;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.alerts.Verdicts;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.notes.Triage;

class EpisodesTest extends StoreFixture {
    private static final String FEAR = "emotion.fear";
    private static final long HOUR = 3_600_000;

    private final List<AlertUpdate> topic = new ArrayList<>();
    private long clock;

    @ParameterizedTest
    @ValueSource(strings = {"2021-01-06", "2021-03-14", "2021-11-07"})
    void consecutiveDaysOfATopicAreOneEpisodeWhateverTheirLengthSignalOrSlice(LocalDate date) {
        String first = date.toString();
        String next = date.plusDays(1).toString();
        judge(
                ALL,
                first,
                alert(FEAR, first, 1),
                alert("posts", next, 2),
                alert(FEAR, date.plusDays(3).toString(), 3));
        judge(CAPITOL, first, alert("emotion.anger", next, 4));
        store.write(
                ID,
                new Batch(
                        List.of(),
                        verdict(new SeriesKey(ALL.id(), Slice.ofSplit("north")), 0, alert(FEAR, next, 5)),
                        Map.of()));

        assertThat(episodes())
                .extracting(episode -> episode.alerts().stream()
                        .map(member -> member.alert().observed())
                        .toList())
                .containsExactly(List.of(3L), List.of(4L), List.of(1L, 2L, 5L));
    }

    @Test
    void anEventOpensInAnHourWidensAndClosesAfterAQuietDay() throws SQLException {
        var hour = CALENDAR.bucketOf(Grain.HOUR, day("2021-01-06") + 14 * HOUR);
        var sudden = new Alert(FEAR, hour, Alert.Unit.AUTHORS, 90, 10, 5, 17, 30, 12);
        assertThat(look("2021-01-06", Grain.HOUR, List.of(sudden), List.of())).containsExactly(OPENED);
        String id = episodes().get(0).id();
        assertThat(episodes().get(0).closed()).isNull();

        Alert fear = alert(FEAR, "2021-01-06", 400);
        Alert anger = alert("emotion.anger", "2021-01-07", 300);
        assertThat(look("2021-01-07", fear)).isEmpty();
        assertThat(look("2021-01-08", fear, anger)).containsExactly(WIDENED);
        assertThat(look("2021-01-09", fear, anger)).containsExactly(CLOSED);
        assertThat(look("2021-01-10", fear, anger)).isEmpty();

        Episode episode = store.episodes().find(ID, id).orElseThrow();
        assertThat(episode.opened()).isEqualTo(hour.start());
        assertThat(episode.peak().alert()).isEqualTo(sudden);
        assertThat(episode.closed()).isEqualTo(day("2021-01-08"));
        assertThat(episode.signals()).containsExactly(FEAR, "emotion.anger");
    }

    @Test
    void anEpisodeKeepsItsIdThroughEveryRevision() throws SQLException {
        assertThat(look("2021-01-07", alert(FEAR, "2021-01-06", 40))).containsExactly(OPENED);
        String id = episodes().get(0).id();

        assertThat(look("2021-01-07", alert(FEAR, "2021-01-05", 30), alert(FEAR, "2021-01-06", 40)))
                .isEmpty();
        assertThat(episodes().get(0).opened()).isEqualTo(day("2021-01-05"));
        assertThat(look("2021-01-07")).containsExactly(WITHDRAWN);
        assertThat(episodes().get(0).alerts()).hasSize(2);
        assertThat(store.alerts().count(ID, Grain.DAY)).isZero();
        assertThat(look("2021-01-07", alert(FEAR, "2021-01-06", 41))).containsExactly(REOPENED);

        assertThat(episodes()).extracting(Episode::id).containsExactly(id);
    }

    @Test
    void episodesThatALateAlertConnectsKeepTheirTriageAndAreToldOfOnce() throws SQLException {
        var slack = new Address.Slack(new Secret("http://127.0.0.1/"));
        store.outbox()
                .register(ID, List.of(new Recipient("team", slack, Recipient.KINDS, List.of(), List.of(), List.of())));
        judge(ALL, "2021-01-01", alert(FEAR, "2021-01-04", 21), alert(FEAR, "2021-01-06", 21));
        String later = episodes().get(0).id();
        String earlier = episodes().get(1).id();
        store.triage().change(ID, earlier, "one", (stored, steps) -> steps.close(Triage.Verdict.FALSE));
        store.triage().change(ID, later, "other", (stored, steps) -> {
            steps.note("On the radio", null);
            steps.close(Triage.Verdict.REAL);
        });

        judge(ALL, "2021-01-05", alert(FEAR, "2021-01-05", 21), alert(FEAR, "2021-01-06", 21));

        assertThat(episodes()).extracting(Episode::id).containsExactly(earlier);
        assertThat(store.episodes().find(ID, later)).contains(episodes().get(0));
        assertThat(episodes().get(0).assessment().severity()).isEqualTo(Severity.MEDIUM);
        assertThat(store.triage().standings(ID).get(earlier))
                .extracting(Triage.Standing::verdict, Triage.Standing::closedBy)
                .containsExactly(Triage.Verdict.REAL, "other");
        assertThat(store.triage().history(ID, earlier))
                .extracting(Triage.Event::detail)
                .containsExactly("false", "On the radio", "real");
        assertThat(column("select about || ' ' || type from outbox order by ordinal"))
                .containsExactly(earlier + " episode.opened", earlier + " episode.escalated");
    }

    @Test
    void aTopicJoinsTheEpisodeThatAllOpenedAndItsAlertsAreNoNewsToAll() throws SQLException {
        assertThat(look("2021-01-07", alert(FEAR, "2021-01-06", 25))).containsExactly(OPENED);
        String id = episodes().get(0).id();

        assertThat(apply(List.of(
                        new AlertUpdate.Verdict(
                                clock, whole(CAPITOL), Grain.DAY, 0, List.of(alert(FEAR, "2021-01-06", 24)), List.of()),
                        new AlertUpdate.Mark(clock, day("2021-01-07"), Method.ADAPTIVE))))
                .containsExactly(EpisodeChange.Kind.SPREAD);
        assertThat(episodes()).singleElement().satisfies(episode -> {
            assertThat(episode.id()).isEqualTo(id);
            assertThat(episode.topics()).containsExactly("Capitol", "all");
        });
    }

    @Test
    void aNearMissRaisesNothingAndWithdrawsNothing() throws SQLException {
        List<Alert> near = List.of(alert(FEAR, "2021-01-06", 20));
        assertThat(look("2021-01-07", Grain.DAY, List.of(), near)).isEmpty();
        assertThat(look("2021-01-07", alert(FEAR, "2021-01-06", 21))).containsExactly(OPENED);
        assertThat(look("2021-01-07", Grain.DAY, List.of(), near)).isEmpty();
        assertThat(episodes().get(0).peak().alert().observed()).isEqualTo(21);
    }

    @Test
    void aRewindOfAnyLengthChangesAndAnnouncesNothing() throws SQLException {
        look("2021-01-07");
        look("2021-01-07", alert(FEAR, "2021-01-02", 30));
        look("2021-01-07", alert(FEAR, "2021-01-06", 40));
        look("2021-01-09", alert(FEAR, "2021-01-06", 45));
        List<Episode> before = episodes();
        assertThat(before).extracting(Episode::state).containsExactly(Episode.State.CLOSED, Episode.State.WITHDRAWN);

        for (int from = 0; from < topic.size(); from++) {
            for (AlertUpdate update : topic.subList(from, topic.size())) {
                assertThat(apply(List.of(update))).isEmpty();
                assertThat(episodes()).isEqualTo(before);
            }
        }
    }

    @Test
    void aVerdictInPartsSaysTheSameAsAWholeOne() throws SQLException {
        List<Alert> many = LocalDate.parse("2021-01-01")
                .datesUntil(LocalDate.parse("2022-06-01"))
                .flatMap(date -> List.of("posts", FEAR).stream().map(signal -> alert(signal, date.toString(), 30)))
                .toList();
        List<AlertUpdate> updates =
                new ArrayList<>(new AlertUpdate.Verdict(0, whole(ALL), Grain.DAY, 0, many, List.of()).inParts());
        assertThat(updates).hasSize(2);
        updates.add(new AlertUpdate.Mark(0, 0, Method.ADAPTIVE));

        assertThat(apply(updates)).containsExactly(OPENED);
        assertThat(apply(updates)).isEmpty();
        assertThat(store.alerts().count(ID, Grain.DAY)).isEqualTo(many.size());
    }

    private List<EpisodeChange.Kind> look(String today, Alert... alerts) throws SQLException {
        return look(today, Grain.DAY, List.of(alerts), List.of());
    }

    private List<EpisodeChange.Kind> look(String today, Grain grain, List<Alert> alerts, List<Alert> nearMisses)
            throws SQLException {
        clock++;
        List<AlertUpdate> updates = List.of(
                new AlertUpdate.Verdict(clock, whole(ALL), grain, 0, alerts, nearMisses),
                new AlertUpdate.Mark(clock, day(today), Method.ADAPTIVE));
        topic.addAll(updates);
        return apply(updates);
    }

    private static List<EpisodeChange.Kind> apply(List<AlertUpdate> updates) throws SQLException {
        try (var connection = connect()) {
            return Verdicts.apply(new Transaction(connection), ID, updates).stream()
                    .map(EpisodeChange::kind)
                    .toList();
        }
    }

    private List<Episode> episodes() {
        return store.episodes().latest(ID, stored().topics(), EnumSet.allOf(Episode.State.class), ALWAYS, 100);
    }
}
