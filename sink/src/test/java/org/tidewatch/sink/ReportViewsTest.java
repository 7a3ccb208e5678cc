package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.sink.StoreFixture.ALL;
import static org.tidewatch.sink.StoreFixture.CALENDAR;
import static org.tidewatch.sink.StoreFixture.ID;
import static org.tidewatch.sink.StoreFixture.PLAN;
import static org.tidewatch.sink.StoreFixture.day;
import static org.tidewatch.sink.StoreFixture.put;
import static org.tidewatch.sink.StoreFixture.whole;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.Selection;
import org.tidewatch.sink.intake.Batch;

/** The views and Grafana's queries, as the reader sees them in a database that is set up as the compose file's is. */
class ReportViewsTest {
    private static final Path DEPLOY = Path.of("..", "deploy");
    private static final Map<String, String> CHOSEN =
            Map.of("data_set", "Team's", "topic", "all", "signal", "emotion.fear", "grain", "day");

    private static Store store;
    private static Connection reader;

    @BeforeAll
    static void fill() throws Exception {
        Database admin = StoreFixture.newDatabase("tidewatch");
        try (var connection = admin.connect()) {
            // The embedded server's superuser has the owner's name.
            new Transaction(connection)
                    .update(Files.readString(DEPLOY.resolve("database.sql"))
                            .replaceAll("(?m)^\\\\getenv.*", "")
                            .replaceAll("(role|to) tidewatch\\b", "$1 keeper")
                            .replaceAll(":'\\w+'", "'secret'"));
        }
        store = Store.open(new Database(admin.url(), "keeper", "secret"));
        try (var connection = admin.connect()) {
            // As if the role had been made after the first start. The next one must grant it the views.
            new Transaction(connection).update("revoke all on all tables in schema public from tidewatch_reader");
        }
        Store.open(new Database(admin.url(), "keeper", "secret")).close();
        reader = new Database(admin.url(), "tidewatch_reader", "secret").connect();

        store.dataSets()
                .create(
                        new DataSet(ID, "Team's", DataSet.Kind.REPLAY),
                        PLAN.scoredBy(PLAN.model(), List.of(stance("aaa"))));
        store.dataSets().adopt(ID, PLAN.scoredBy(PLAN.model(), List.of(stance("bbb"))));
        SeriesVersion lacksAnger = adopt(Fingerprints.of("abc", List.of("emotion.anger")));
        SeriesVersion unscored = adopt(Scorer.OFF.fingerprint());
        List<SignalUpdate> rows = List.of(
                withStance(row(ALL, "2021-01-01", Stage.SEALED, 1, new Amount(10, 5, 2, 1)), 0.5, 0.5),
                withStance(row(ALL, "2020-11-01", Stage.SEALED, 1, new Amount(10, 5, 2, 1)), 0.95, 0.05),
                withStance(row(ALL, "2020-11-02", Stage.OPEN, 0.6, new Amount(10, 5, 2, 1)), 0.5, 0.1),
                row(lacksAnger, "2020-11-01", Stage.SEALED, 0.25, new Amount(1, 1, 0, 0)),
                row(ALL, "2021-01-02", Stage.SEALED, 1, new Amount(0, 0, 0, 0)),
                row(ALL, "2021-01-05", Stage.CLOSED, 0.25, new Amount(4, 0, 4, 0)),
                row(lacksAnger, "2021-01-05", Stage.CLOSED, 0.75, new Amount(20, 9, 0, 0)),
                row(lacksAnger, "2021-01-06", Stage.OPEN, 0.5, new Amount(8, 8, 0, 0)),
                row(unscored, "2021-01-07", Stage.OPEN, 1, new Amount(0, 0, 0, 0)),
                new SignalRow(
                        whole(ALL),
                        CALENDAR.bucketOf(Grain.WEEK, day("2021-01-01")),
                        1,
                        Stage.OPEN,
                        1,
                        Tally.zero(),
                        null),
                new Progress(day("2021-01-07"), Map.of()));
        var alarm = new CollectionAlarm(CollectionAlarm.Kind.SOURCE, "posts", "silent");
        store.collection()
                .save(
                        ID,
                        new CollectionReport(
                                day("2021-01-07"), Map.of(), Map.of(), Map.of(), List.of(), List.of(alarm)));
        var alert = StoreFixture.alert("emotion.fear", "2021-01-01", 42);
        var custom = StoreFixture.alert("stance.against", "2020-11-01", 42);
        store.write(ID, new Batch(rows, StoreFixture.verdict(whole(ALL), 0, custom, alert), Map.of()));
    }

    @AfterAll
    static void close() throws SQLException {
        reader.close();
        store.close();
    }

    @Test
    void theSignalsAreThoseOfTheExport() throws Exception {
        var export = new StringWriter();
        CsvTables.write(new Exports(store, store.dataSets().find(ID).orElseThrow()).replaySignals(), export);
        List<String> exported = export.toString().lines().skip(1).toList();

        assertThat(rows("""
                        select date, topic, signal, count, total, authors, total_authors, reposts, coverage, 'v' || version
                        from report_signal where grain = 'day'
                        """)).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(exported);
    }

    @Test
    void theIntervalsAreThoseOfTheExport() throws Exception {
        List<String> shares =
                rows("select distinct count, total, share_low, share_high from report_signal where total > 0");

        assertThat(shares).hasSizeGreaterThan(3).allSatisfy(row -> {
            double[] cells = Stream.of(row.split(",", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            Interval expected = Interval.ofShare(Math.min(1, cells[0] / cells[1]), cells[1]);
            assertThat(cells[2]).isCloseTo(expected.low(), Offset.offset(1e-5));
            assertThat(cells[3]).isCloseTo(expected.high(), Offset.offset(1e-5));
        });
    }

    @Test
    void aChartTakesTheVersionThatSawMostOrIsStillGrowing() throws Exception {
        assertThat(rows("select time::date, status, right(version, 4), count, total, authors from report_series"
                        + " where signal = 'stance.against' and grain = 'day' order by time"))
                .containsExactly(
                        "2020-11-01,partial,-aaa,3,7,2",
                        "2020-11-02,open,-bbb,3,7,2",
                        "2020-11-03,missing,,,,",
                        "2021-01-01,partial,-bbb,3,7,2",
                        "2021-01-02,missing,,,,");
        assertThat(rows("select status, count from report_series"
                        + " where signal = 'emotion.fear' and grain = 'day' and time = '2020-11-01'"))
                .containsExactly("complete,10");
    }

    @Test
    void anAlertHasTheVersionOfItsSignal() throws Exception {
        var export = new StringWriter();
        CsvTables.write(
                new Exports(store, store.dataSets().find(ID).orElseThrow()).alerts(Selection.EVERY_DAY), export);

        assertThat(rows("select signal, version from report_alert order by date"))
                .containsExactly("stance.against," + ALL.id() + "-aaa", "emotion.fear," + ALL.id());
        assertThat(export.toString()).containsSubsequence(",v" + ALL.id() + "-aaa,", ",v" + ALL.id() + ",");
    }

    private static CustomTask stance(String version) {
        return new CustomTask("stance", version, "", true, false, List.of("favour", "against"), List.of());
    }

    private static SignalRow withStance(SignalRow row, double older, double newer) {
        var tally = new Tally(new long[] {7, 4, 3}, new long[] {2, 0, 2}, new long[] {4, 4, 0}, new long[] {1, 0, 1});
        List<CustomTally> custom =
                List.of(new CustomTally(stance("aaa"), older, tally), new CustomTally(stance("bbb"), newer, tally));
        return new SignalRow(
                row.series(),
                row.bucket(),
                row.revision(),
                row.stage(),
                row.coverage(),
                row.tally(),
                row.population(),
                custom);
    }

    @Test
    void aChartKeepsZerosGapsAndPartialDaysApart() throws Exception {
        assertThat(rows("select time::date, complete, partial from (" + panel("Share") + ") chart"))
                .containsExactly(
                        "2021-01-01,0.25,",
                        "2021-01-02,0,",
                        "2021-01-03,,",
                        "2021-01-05,,0.5",
                        "2021-01-06,,0.2",
                        "2021-01-07,,");
    }

    @Test
    void everyQueryOfTheDashboardRunsAndFindsRows() throws Exception {
        JsonNode dashboard = dashboard();
        var queries = new ArrayList<>(dashboard.findValuesAsText("rawSql"));
        dashboard.at("/templating/list").forEach(variable -> {
            if (variable.path("type").asText().equals("query")) {
                queries.add(variable.path("query").asText());
            }
        });
        assertThat(queries).hasSizeGreaterThan(8);
        for (String query : queries) {
            assertThat(rows(expanded(query))).as(query).isNotEmpty();
        }
    }

    @Test
    void theReaderSeesTheViewsAloneAndChangesNothing() throws SQLException {
        assertThat(rows("""
                        select relname from pg_class where relnamespace = 'public'::regnamespace and relkind in ('r', 'v')
                            and has_table_privilege(oid, 'select') <> (relname like 'report%')
                        """)).isEmpty();
        new Transaction(reader).update("set default_transaction_read_only = off");
        for (String sql : List.of(
                "select * from evidence",
                "select * from api_token",
                "select * from label",
                "delete from signal",
                "create table own ()",
                "create temporary table own ()")) {
            assertThatThrownBy(() -> rows(sql)).hasMessageContaining("permission denied");
        }
    }

    private static SeriesVersion adopt(String model) {
        var plan = new Plan(PLAN.topics(), PLAN.zone(), model);
        store.dataSets().adopt(ID, plan);
        return plan.versions().get(0);
    }

    /** Of 100 posts, the topic has 50 and the model scored 40. */
    private static SignalRow row(SeriesVersion version, String date, Stage stage, double coverage, Amount fear) {
        Tally tally = Tally.zero();
        put(tally, "posts", new Amount(50, 30, 0, 7));
        put(tally, "emotion", new Amount(40, 25, 4, 0));
        put(tally, "emotion.fear", fear);
        Amount population = stage == Stage.OPEN ? null : new Amount(100, 60, 5, 9);
        return new SignalRow(
                whole(version), CALENDAR.bucketOf(Grain.DAY, day(date)), 1, stage, coverage, tally, population);
    }

    private static JsonNode dashboard() throws IOException {
        return Json.read(Files.readAllBytes(DEPLOY.resolve("grafana/dashboards/tidewatch.json")), JsonNode.class);
    }

    private static String panel(String title) throws IOException {
        for (JsonNode panel : dashboard().path("panels")) {
            if (panel.path("title").asText().equals(title)) {
                return expanded(panel.at("/targets/0/rawSql").asText());
            }
        }
        throw new AssertionError("No panel is called " + title);
    }

    /** Fills in variables and the time range as Grafana does. */
    private static String expanded(String query) {
        return Pattern.compile("\\$\\{(\\w+):sqlstring}")
                .matcher(query)
                .replaceAll(variable -> "'" + CHOSEN.get(variable.group(1)).replace("'", "''") + "'")
                .replaceAll(
                        "\\$__timeFilter\\((\\w+)\\)", "$1 BETWEEN '2020-12-01T00:00:00Z' AND '2021-02-01T00:00:00Z'");
    }

    private static List<String> rows(String sql) throws SQLException {
        var session = new Transaction(reader);
        session.update("set time zone '" + PLAN.zone() + "'");
        return session.list(sql, row -> {
            var cells = new ArrayList<String>();
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                cells.add(
                        row.getObject(column) instanceof Double number
                                ? CsvTables.decimal(number)
                                : Objects.toString(row.getString(column), ""));
            }
            return String.join(",", cells);
        });
    }
}
