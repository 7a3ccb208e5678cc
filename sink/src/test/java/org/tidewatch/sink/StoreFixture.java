package org.tidewatch.sink;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;

/** Gives each test an empty store with one running replay. All tests share one real server. */
abstract class StoreFixture {
    static final String ID = "archive";
    static final DataSet REPLAY = new DataSet(ID, "An archive", DataSet.Kind.REPLAY);
    static final Plan PLAN = new Plan(Map.of("Capitol", "capitol"), "America/New_York", "model-1");
    static final Calendar CALENDAR = new Calendar(ZoneId.of(PLAN.zone()));
    static final SeriesVersion ALL = PLAN.versions().get(0);
    static final SeriesVersion CAPITOL = PLAN.versions().get(1);
    static final Span ALWAYS = new Span(0, day("2100-01-01"));

    final Store store = Server.STORE;

    @BeforeEach
    void startWithOneEmptyReplay() {
        store.dataSets()
                .list()
                .forEach(stored -> store.dataSets().delete(stored.dataSet().id()));
        store.dataSets().create(REPLAY, PLAN);
    }

    static long day(String date) {
        return CALENDAR.startOf(LocalDate.parse(date));
    }

    static SeriesKey whole(SeriesVersion version) {
        return new SeriesKey(version.id(), Slice.ALL);
    }

    static SignalRow row(SeriesVersion version, String date, long revision, Stage stage, long posts) {
        Tally tally = Tally.zero();
        put(tally, Measures.POSTS, new Amount(posts, posts / 2, 0, 1));
        return new SignalRow(
                whole(version),
                CALENDAR.bucketOf(Grain.DAY, day(date)),
                revision,
                stage,
                1,
                tally,
                new Amount(1000, 400, 3, 9));
    }

    static void put(Tally tally, String measure, Amount amount) {
        int i = Measures.indexOf(measure);
        tally.counts()[i] = amount.count();
        tally.authors()[i] = amount.authors();
        tally.anonymous()[i] = amount.anonymous();
        tally.reposts()[i] = amount.reposts();
    }

    static Alert alert(String signal, String date, long observed) {
        return new Alert(
                signal,
                CALENDAR.bucketOf(Grain.DAY, day(date)),
                Alert.Unit.AUTHORS,
                observed,
                10.25,
                5,
                17,
                20,
                13.0 / 3);
    }

    void write(SignalUpdate... updates) {
        store.write(ID, new Batch(List.of(updates), List.of(), Map.of()));
    }

    void judge(SeriesVersion version, String from, Alert... alerts) {
        store.write(ID, new Batch(List.of(), verdict(whole(version), day(from), alerts), Map.of()));
    }

    /** With the mark that makes it count. */
    static List<AlertUpdate> verdict(SeriesKey series, long from, Alert... alerts) {
        return List.of(
                new AlertUpdate.Verdict(0, series, Grain.DAY, from, List.of(alerts), List.of()),
                new AlertUpdate.Mark(0, 0, Method.ADAPTIVE));
    }

    List<SignalRow> daysOf(SeriesVersion version) {
        return store.signals().of(ID, version.topic(), Grain.DAY, ALWAYS).stream()
                .map(StoredRow::row)
                .toList();
    }

    StoredDataSet stored() {
        return store.dataSets().find(ID).orElseThrow();
    }

    /** The first column of a query's rows, for what the store itself has no reader of. */
    static List<String> column(String sql) throws SQLException {
        try (var connection = connect()) {
            return new Transaction(connection).list(sql, row -> row.getString(1));
        }
    }

    static Connection connect() throws SQLException {
        Database database = Server.POSTGRES.database();
        return DriverManager.getConnection(database.url(), database.user(), database.password());
    }

    /** An empty one on the same server. */
    static Database newDatabase(String name) throws SQLException {
        try (var connection = connect()) {
            new Transaction(connection).update("create database " + name);
        }
        Database first = Server.POSTGRES.database();
        return new Database(first.url().replace("/postgres?", "/" + name + "?"), first.user(), first.password());
    }

    /** The same database, as another process would open it. */
    static Store secondStore() {
        return Store.join(Server.POSTGRES.database());
    }

    private static final class Server {
        static final EmbeddedPostgres POSTGRES = start();
        static final Store STORE = Store.open(POSTGRES.database());

        private static EmbeddedPostgres start() {
            try {
                Path folder = Files.createTempDirectory("tidewatch-store");
                var postgres = EmbeddedPostgres.start(folder);
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    postgres.close();
                    FileUtils.deleteQuietly(folder.toFile());
                }));
                return postgres;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
