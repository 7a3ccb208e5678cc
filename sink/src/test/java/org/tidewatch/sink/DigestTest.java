package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.theme.FoundPeriod;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeMix;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.themes.ThemeWriter;

/** A live data set in New York, whose recipient has a digest at 08:00 and has been registered since 5 January at noon. */
class DigestTest extends StoreFixture {
    private static final String FEAR = "emotion.fear";
    private static final String DAY = "2021-01-06";

    @BeforeEach
    void goLive() {
        store.dataSets().delete(ID);
        store.dataSets().create(new DataSet(ID, "Live", DataSet.Kind.LIVE), PLAN);
        choose("08:00", "distress", "medium");
        at("2021-01-05T12:00");
    }

    @AfterEach
    void forgetChecklists() throws SQLException {
        column("delete from checklist returning 1");
    }

    @Test
    void oneDigestComesEachDayThroughRestartsDowntimeAndAWrongClock() throws Exception {
        judge(CAPITOL, DAY, alert(FEAR, DAY, 21));
        at("2021-01-06T07:59");
        assertThat(sent()).isEmpty();
        assertThat(store.deliveries().recipients(ID).get(0).waiting()).isEqualTo(1);

        var threads = Executors.newFixedThreadPool(3);
        for (var done : threads.invokeAll(Collections.nCopies(3, Executors.callable(() -> at("2021-01-06T08:00"))))) {
            done.get();
        }
        threads.shutdown();
        choose("18:00", "distress", "medium");
        at("2021-01-06T19:00");
        at("2021-01-05T19:00");
        choose("08:00", "distress", "medium");
        judge(CAPITOL, DAY);
        at("2021-01-10T09:00");
        at("2022-01-10T09:00");
        judge(ALL, "2021-01-11", alert(FEAR, "2021-01-11", 21));
        at("2021-01-11T09:00");
        at("2021-01-12T08:00");

        assertThat(sent())
                .map(notice -> notice.title().replaceFirst("\\. .*", ""))
                .containsExactly(
                        "Daily digest, 2021-01-06: 1 alert",
                        "Daily digest, 2021-01-10: 1 alert",
                        "Daily digest, 2022-01-10: no alerts",
                        "Daily digest, 2021-01-12: 1 alert");
        assertThat(textOf(0))
                .contains("Low severity: a rise in the topic “Capitol”", "Emotion: fear on 2021-01-06: 21 authors");
        assertThat(textOf(1)).contains("Withdrawn: revised counts show no rise in the topic “Capitol”");
    }

    @Test
    void anEpisodeThatPassesTheBarGoesAtOnceAndIsInNoDigest() throws SQLException {
        store.checklists().save(EpisodeKind.UNCLEAR, List.of("Read the posts", "Call <the> desk"), stored -> {});
        judge(CAPITOL, DAY, alert(FEAR, DAY, 21));
        judge(CAPITOL, DAY, alert(FEAR, DAY, 22), alert("emotion.anger", DAY, 21));
        assertThat(sent()).isEmpty();

        judge(CAPITOL, DAY, alert(FEAR, DAY, 22), alert("emotion.anger", DAY, 21), alert(FEAR, "2021-01-07", 40));
        at("2021-01-08T08:00");
        judge(CAPITOL, DAY);

        assertThat(sent()).map(Notice::type).containsExactly("episode.opened", "digest", "episode.withdrawn");
        assertThat(sent().get(0).lines()).containsSequence("1. Read the posts", "2. Call <the> desk");
        assertThat(textOf(1)).contains("No alert waited for this digest. You were told at once of 1 alert.");
    }

    @Test
    void whatWaitsIsSentWhenTheChoiceChangesAndTwoPartsOfOneEpisodeAreListedOnce() throws SQLException {
        choose("08:00", "none");
        judge(ALL, "2021-01-01", alert(FEAR, "2021-01-04", 21), alert(FEAR, DAY, 21));
        judge(ALL, "2021-01-05", alert(FEAR, "2021-01-05", 21), alert(FEAR, DAY, 21));
        at("2021-01-07T08:00");
        assertThat(sent())
                .singleElement()
                .satisfies(notice -> assertThat(notice.title()).contains("1 alert."));

        judge(CAPITOL, "2021-02-01", alert(FEAR, "2021-02-01", 21));
        choose(null, "all");
        write();
        at("2021-02-02T08:00");
        assertThat(sent()).map(Notice::type).containsExactly("digest", "episode.opened");
    }

    @Test
    void aStrongThemeIsAnAlertAndAWeakOneIsInOneDigest() throws SQLException {
        judge(ALL, DAY);
        var day = CALENDAR.bucketOf(Grain.DAY, day(DAY));
        var themes = List.of(theme("t00000000000a", "zorvanyl", 70), theme("t00000000000b", "quizzletime", 12));
        var found = new FoundPeriod(day, true, true, 171, 1, themes);
        store.themeWriter()
                .save(
                        ID,
                        List.of(new ThemeWriter.Day(
                                ALL,
                                Slice.ALL,
                                found,
                                List.of(),
                                List.of(alert("theme.t00000000000a", DAY, 70)),
                                List.of())));
        at("2021-01-07T08:00");
        at("2021-01-08T08:00");

        assertThat(sent()).map(Notice::type).containsExactly("episode.opened", "digest", "digest");
        assertThat(textOf(0))
                .contains("An emerging theme on 2021-01-06: 70 authors")
                .doesNotContain("theme.", "zorvanyl");
        assertThat(textOf(1))
                .contains(
                        "“quizzletime”, in all posts on 2021-01-06: 12 authors, against about 2 expected. Base: 12 of 171 posts.")
                .doesNotContain("zorvanyl");
        assertThat(textOf(2)).doesNotContain("quizzletime");
    }

    @Test
    void itSaysWhetherTheDataWasSound() throws SQLException {
        SignalRow like = row(ALL, DAY, 1, Stage.CLOSED, 10);
        var hours = CALENDAR.bucketsOf(Grain.HOUR, new Span(day("2021-01-05"), day("2021-01-09")));
        write(IntStream.range(0, hours.size())
                .filter(i -> i != 40)
                .mapToObj(i -> new SignalRow(
                        like.series(),
                        hours.get(i),
                        1,
                        Stage.CLOSED,
                        i == 41 ? 0.5 : 1,
                        like.tally(),
                        like.population()))
                .toArray(SignalRow[]::new));
        at("2021-01-06T08:00");
        at("2021-01-07T08:00");
        var capped = new CollectionAlarm(CollectionAlarm.Kind.CAPPED, "x", "at its limit");
        store.collection()
                .save(
                        ID,
                        new CollectionReport(
                                day("2021-01-08"), Map.of(), Map.of(), Map.of(), List.of(), List.of(capped)));
        at("2021-01-08T08:00");

        assertThat(textOf(0))
                .contains(
                        "The data was sound. 18.0 of the 18 hours up to 2021-01-06 07:00 America/New_York",
                        "180 posts");
        assertThat(textOf(1)).contains("The data was not sound. 22.5 of the 24 hours");
        assertThat(textOf(2))
                .contains("The data was not sound. 24.0 of the 24 hours", "at its limit of posts a second (x)");
    }

    @Test
    void anEpisodeClosedAsFalseComesBackOnceWhenItBecomesDistress() throws SQLException {
        judge(CAPITOL, DAY, alert(FEAR, DAY, 21));
        String id = column("select id from episode").get(0);
        store.triage().change(ID, id, "one", (stored, steps) -> steps.close(Triage.Verdict.FALSE));
        judge(CAPITOL, DAY, alert(FEAR, DAY, 21), alert("emotion.anger", DAY, 21));
        assertThat(store.triage().standings(ID).get(id).verdict()).isEqualTo(Triage.Verdict.FALSE);

        Alert ideation = alert("suicide.ideation", DAY, 21);
        judge(CAPITOL, DAY, ideation);
        assertThat(store.triage().standings(ID).get(id).status()).isEqualTo(Triage.Status.NEW);
        assertThat(store.triage().history(ID, id)).map(Triage.Event::actor).containsExactly("one", "Tidewatch");
        assertThat(textOf(0)).contains("Distress among many", "had closed this as a false alarm");

        store.triage().change(ID, id, "one", (stored, steps) -> steps.close(Triage.Verdict.FALSE));
        judge(CAPITOL, DAY, ideation, alert("suicide.ideation", "2021-01-07", 21));
        assertThat(store.triage().standings(ID).get(id).verdict()).isEqualTo(Triage.Verdict.FALSE);
    }

    @Test
    void distressDoesNotInheritTheVerdictOfAFalseAlarmThatJoinsIt() throws SQLException {
        judge(ALL, "2021-01-01", alert("suicide.ideation", "2021-01-04", 21), alert(FEAR, DAY, 21));
        List<String> ids = column("select id from episode order by opened");
        store.triage().change(ID, ids.get(1), "one", (stored, steps) -> steps.close(Triage.Verdict.FALSE));

        judge(ALL, "2021-01-05", alert(FEAR, "2021-01-05", 21), alert(FEAR, DAY, 21));

        assertThat(store.triage().standings(ID).get(ids.get(0)).status()).isEqualTo(Triage.Status.NEW);
    }

    private static FoundTheme theme(String id, String word, int authors) {
        var mix = new ThemeMix(ThemeMix.Concern.NONE, List.of(), List.of(), List.of());
        return new FoundTheme(id, authors, List.of(word), authors, authors, 2.0, true, 9, mix, null, null);
    }

    private void choose(@Nullable String digest, String... atOnce) {
        var slack = new Address.Slack(new Secret("http://127.0.0.1/"));
        var timing = new Timing(digest, List.of(atOnce), true);
        store.outbox()
                .register(
                        ID,
                        List.of(new Recipient(
                                "team", slack, Recipient.KINDS, List.of(), List.of(), List.of(), timing)));
    }

    private void at(String localTime) {
        store.digests()
                .queueDue(
                        ID,
                        LocalDateTime.parse(localTime).atZone(CALENDAR.zone()).toInstant());
    }

    private static List<Notice> sent() throws SQLException {
        return column("select json from outbox order by ordinal").stream()
                .map(json -> Json.read(json, Notice.class))
                .toList();
    }

    private static String textOf(int message) throws SQLException {
        return String.join("\n", sent().get(message).lines());
    }
}
