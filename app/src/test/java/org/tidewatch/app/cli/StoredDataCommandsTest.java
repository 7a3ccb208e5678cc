package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.Worker;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.evidence.ValidationSamples;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.LabelTable;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.notes.Triage;

/** The state folder is held throughout, with its server up, as it is during a live run. */
class StoredDataCommandsTest {
    private static final Resources HOLDER = new Resources();

    @TempDir
    private static Path folder;

    private static Path state;
    private static Store store;

    @BeforeAll
    static void holdAFolderWithDataSets() {
        state = folder.resolve("state");
        var held = HOLDER.hold(StateFolder.open(state));
        var postgres = HOLDER.hold(EmbeddedPostgres.start(held.resolve(StateFolder.POSTGRES)));
        store = HOLDER.hold(Store.open(postgres.database()));
        create("live", DataSet.Kind.LIVE, "Überflutung");
        create("stopped", DataSet.Kind.REPLAY, "rain");
        var services = HOLDER.hold(new Services(held, CompletableFuture.completedFuture(store)));
        services.claim("stopped-id", HOLDER);
        HOLDER.hold(new Worker(new Installation(state, held.cluster(), taken -> {}), services, Host.LIVE));
    }

    @AfterAll
    static void letGo() {
        HOLDER.close();
    }

    @Test
    void makesListsAndRevokesAnApiToken() {
        String secret = Ran.exits(0, "tokens", "create", "script", "--role", "analyst", "--data", state)
                .out()
                .strip();

        assertThat(store.apiTokens().use(secret).orElseThrow().role()).isEqualTo(Role.ANALYST);
        assertThat(Ran.exits(0, "tokens", "--data", state).out())
                .containsPattern("script +analyst")
                .doesNotContain(secret);
        assertThat(Ran.exits(1, "tokens", "create", "script", "--data", state).err())
                .contains("exists");
        assertThat(Ran.exits(2, "tokens", "create", "b", "--days", 0, "--data", state)
                        .err())
                .contains("1 to 730");
        Ran.exits(0, "tokens", "revoke", "script", "--data", state);
        assertThat(store.apiTokens().use(secret)).isEmpty();
    }

    @Test
    void listsAndShowsWithTheFolderBeforeOrAfterTheSubcommand() {
        String listed = Ran.exits(0, "datasets", "--data", state).out();

        assertThat(listed)
                .containsPattern("live-id +live +2021-01-06 to 2021-01-06 +0 +live")
                .containsPattern("stopped-id +unfinished replay")
                .isEqualTo(Ran.exits(0, "datasets", "list", "--data", state).out());
        assertThat(Ran.exits(0, "datasets", "--data", state, "show", "live-id").out())
                .contains("Data set: live", "Topic: Überflutung = flood");
    }

    @Test
    void aFileIsMarkedAsUtf8OnlyWhereThatMatters() throws IOException {
        create("plain", DataSet.Kind.DEMO, "rain");
        Path file = folder.resolve("export.csv");

        Ran.exits(0, "export", "live", "--out", file, "--data", state);
        String printed = Ran.exits(0, "export", "live", "--data", state).out();
        assertThat(printed).startsWith("date,").contains("2021-01-06,Überflutung,posts,0,9,0,4,0,1,closed,day,");
        assertThat(Files.readString(file)).isEqualTo("\uFEFF" + printed);

        Ran.exits(0, "export", "plain", "--out", file, "--data", state);
        assertThat(Files.readString(file)).startsWith("date,");
    }

    @Test
    void deletesAFinishedReplayWithItsManifest() {
        create("old", DataSet.Kind.REPLAY, "rain");
        store.dataSets().finish("old-id", "{\"format\": 1}");
        assertThat(Ran.exits(0, "datasets", "show", "old", "--json", "--data", state)
                        .out())
                .isEqualTo("{\"format\": 1}");

        Ran.exits(0, "datasets", "delete", "old", "--data", state);

        assertThat(store.dataSets().find("old-id")).isEmpty();
        assertThat(store.dataSets().manifestOf("old-id")).isEmpty();
    }

    @Test
    void refusesWhatWouldLoseOrMisstateData() {
        assertThat(Ran.exits(1, "datasets", "delete", "live", "--data", state).err())
                .contains("live data");
        assertThat(Ran.exits(1, "datasets", "delete", "stopped", "--data", state)
                        .err())
                .contains("Stop that first");
        assertThat(store.dataSets().find("live-id")).isPresent();
        assertThat(store.dataSets().find("stopped-id")).isPresent();
        assertThat(Ran.exits(1, "export", "stopped", "--data", state).err()).contains("has not finished");
        assertThat(Ran.exits(1, "export", "--data", state).err()).contains("Name one");
        assertThat(Ran.exits(2, "export", "live", "--topic", "rain", "--data", state)
                        .err())
                .contains("all, Über");
        assertThat(Ran.exits(2, "export", "live", "--out", folder.resolve("a.xlsx"), "--data", state)
                        .err())
                .contains("name a .csv or .parquet file");
        assertThat(Ran.exits(1, "verify", "live", "--data", state).err()).contains("has no manifest");
    }

    @Test
    void aBacktestComparesBudgetsAndMethodsAndStoresNothing() {
        var plan = new Plan(Map.of("=rain", "rain"), "UTC", Scorer.OFF.fingerprint());
        store.dataSets().create(new DataSet("past", "past", DataSet.Kind.DEMO), plan);
        for (int day = 0; day < 50; day++) {
            long posts = day == 30 ? 900 : day == 45 ? 145 : 95 + day % 11;
            store.write("past", new Batch(List.of(row(plan, day, posts, 4000)), List.of(), Map.of()));
        }

        String budget = "--false-alarms-per-month";
        Ran both = Ran.exits(0, "backtest", "past", budget, 0.01, budget, 20, "--data", state);
        assertThat(both.out().lines().skip(1).map(line -> line.substring(0, line.indexOf(",posts"))))
                .containsExactly(
                        "0.01,'=rain,2021-02-05,2021-02-05",
                        "20,'=rain,2021-02-05,2021-02-05",
                        "20,'=rain,2021-02-20,2021-02-20");
        assertThat(both.err()).contains("Days: 50.", "budget of 20 a month: 2, of which 2 are new");
        assertThat(Ran.exits(0, "backtest", "past", "--method", "c1", "--from", "2021-02-10", "--data", state)
                        .out())
                .contains("2021-02-20")
                .doesNotContain("2021-02-05");
        assertThat(Ran.exits(0, "backtest", "past", "--method", "farrington", "--data", state)
                        .err())
                .contains("=rain cannot alert without 6 more covered days");
        assertThat(store.episodes().count("past")).isZero();

        judge(plan, "2021-02-05", Triage.Verdict.REAL);
        judge(plan, "2021-02-20", Triage.Verdict.FALSE);
        String authors = "--least-authors";
        Ran kept = Ran.exits(
                0,
                "backtest",
                "past",
                budget,
                20,
                authors,
                5,
                authors,
                5000,
                "--least-severity",
                "low",
                "--least-severity",
                "medium",
                "--data",
                state);
        assertThat(kept.err()
                        .lines()
                        .filter(line -> line.contains("It keeps"))
                        .map(line -> line.replaceAll("\\D+", " ").strip()))
                .containsExactly("1 1 1 1 0 0", "1 1 0 1 0 0", "0 1 0 1 0 0", "0 1 0 1 0 0");
        assertThat(kept.out()).contains(",5,medium,real").doesNotContain("medium,false");

        assertThat(Ran.exits(2, "backtest", "past", budget, "0,5", "--data", state)
                        .err())
                .contains("decimal point");
        assertThat(Ran.exits(1, "backtest", "past", "--from", "2030-01-01", "--data", state)
                        .err())
                .contains("no day");
    }

    private static void judge(Plan plan, String date, Triage.Verdict verdict) {
        SeriesVersion version = plan.versions().get(1);
        var day = version.calendar().bucketOf(Grain.DAY, version.calendar().startOf(LocalDate.parse(date)));
        var alert = new Alert("posts", day, Alert.Unit.POSTS, 145, 100, 80, 120, 130, 5);
        var raised = new AlertUpdate.Verdict(
                0, new SeriesKey(version.id(), Slice.ALL), Grain.DAY, day.start(), List.of(alert), List.of());
        store.write(
                "past", new Batch(List.of(), List.of(raised, new AlertUpdate.Mark(0, 0, Method.ADAPTIVE)), Map.of()));
        String id = store.episodes()
                .latest(
                        "past",
                        List.of(version.topic()),
                        Set.of(Episode.State.OPEN),
                        new Span(day.start(), day.end()),
                        1)
                .get(0)
                .id();
        store.triage().change("past", id, "one", (stored, steps) -> steps.close(verdict));
    }

    @Test
    void aMistypedFolderIsNotMade() {
        Path mistyped = folder.resolve("stale");

        assertThat(Ran.exits(0, "datasets", "--data", mistyped).err()).contains("holds no data set");
        assertThat(Ran.exits(1, "export", "live", "--data", mistyped).err()).contains("--data");
        assertThat(Ran.exits(1, "verify", "gone.json", "--data", mistyped).err())
                .contains("gone.json is no file");
        assertThat(mistyped).doesNotExist();
    }

    @Test
    void evaluateReadsTheLabelsOfASample() throws IOException {
        create("labelled", DataSet.Kind.DEMO, "rain");
        SeriesVersion all =
                store.dataSets().find("labelled-id").orElseThrow().versions().get(0);
        var scores = new Scores(Map.of("emotion.sadness", 0.5f), List.of());
        List<Evidence> posts = Stream.of("@user so scared, \"really\"\nof this", "a bus", "furious; afraid", "a cat")
                .<Evidence>map(text ->
                        new Evidence.Kept(text, 0, 0, Plan.SOLE_SOURCE, null, null, text, scores, List.of(all.id())))
                .toList();
        store.write("labelled-id", new Batch(List.of(), List.of(), posts, Map.of()));
        store.validation()
                .draw(
                        new ValidationSamples.Order("labelled-id", all, Slice.ALL, Task.EMOTION, new Span(0, 1), 4, 1),
                        null);
        StoredSample sample = store.validation().of("labelled-id").get(0);
        store.labels().give(sample, 1, "Ana", Set.of("emotion.fear", "emotion.anger"));
        for (int position = 2; position <= 4; position++) {
            store.labels().give(sample, position, "Ana", Set.of());
        }
        Path file = folder.resolve("labels.csv");
        try (var out = Files.newBufferedWriter(file)) {
            CsvTables.write(LabelTable.of(store.labels(), sample), out);
        }

        Ran ran = Ran.exits(0, "evaluate", file);

        assertThat(ran.err()).contains("texts in 'text', labels in 'label', sampling weights in 'weight'.");
        assertThat(ran.out()).contains("Rows evaluated: 4. Left out: 0.", "fear", "anger");
    }

    private static void create(String name, DataSet.Kind kind, String topic) {
        var plan = new Plan(Map.of(topic, "flood"), "UTC", Scorer.OFF.fingerprint());
        store.dataSets().create(new DataSet(name + "-id", name, kind), plan);
        store.write(name + "-id", new Batch(List.of(row(plan, 0, 0, 9)), List.of(), Map.of()));
    }

    /** Of the plan's topic, so many days after 2021-01-06. */
    private static SignalRow row(Plan plan, int day, long posts, long allPosts) {
        Tally tally = Tally.zero();
        tally.counts()[0] = posts;
        tally.authors()[0] = posts;
        return new SignalRow(
                new SeriesKey(plan.versions().get(1).id(), Slice.ALL),
                new Calendar(ZoneOffset.UTC).bucketOf(Grain.DAY, 1_609_934_400_000L + day * 86_400_000L),
                1,
                Stage.CLOSED,
                1,
                tally,
                new Amount(allPosts, allPosts / 2, 0, 0));
    }
}
