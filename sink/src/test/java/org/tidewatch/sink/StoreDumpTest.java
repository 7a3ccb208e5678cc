package org.tidewatch.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.sink.categories.Categories;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.dump.StoreLayout;
import org.tidewatch.sink.dump.StoreLoad;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;

class StoreDumpTest extends StoreFixture {
    private static final String LIVE = DataSet.LIVE.id();
    private static final Path MIGRATIONS = Path.of("src/main/resources/org/tidewatch/sink/migration");
    private static final DataSet ENDED = new DataSet("live-1", "Live until then", DataSet.Kind.REPLAY);

    private final Map<String, ByteArrayOutputStream> dumped = new HashMap<>();

    @BeforeEach
    void countALiveDay() throws SQLException {
        store.dataSets().create(DataSet.LIVE, PLAN);
        count("2021-01-06");
        store.anchors().agree(LIVE, "secret", "digest");
        column("""
                with post as (insert into evidence values
                        ('live', 'pseudonym', now(), now(), 'posts', 'en', null, 'own words', '{}', '{}', '{}')),
                    drawn as (insert into sample values
                        (default, 'live', '%s', '*', '*', '*', 'emotion', now(), now(), 1, '{}') returning id)
                insert into sample_post select id, 0, 'live', 'pseudonym', 'all', 1, '{}', '{}' from drawn returning 1
                """.formatted(ALL.id()));
        column("insert into sample_text select id, 0, 'live', 'pseudonym', now(), 'own words' from sample returning 1");
    }

    @Test
    void resultsAreOfOneMomentHoldNoPostAndComeBackAsAFinishedDataSet() throws SQLException {
        StoreLayout layout = store.dump()
                .writeTo(
                        table -> {
                            count("2021-01-07");
                            return open(table);
                        },
                        false);
        assertThat(dumped.values())
                .extracting(table -> table.toString(UTF_8))
                .noneMatch(rows -> rows.contains("own words") || rows.contains("pseudonym"));

        Database database = newDatabase("results");
        load(database, layout, ENDED);
        try (Store restored = Store.open(database)) {
            assertThat(restored.dataSets().list())
                    .extracting(StoredDataSet::dataSet)
                    .containsExactly(ENDED);
            assertThat(restored.signals().of(ENDED.id(), ALL.topic(), Grain.DAY, ALWAYS))
                    .extracting(StoredRow::row)
                    .containsExactly(row(ALL, "2021-01-06", 1, Stage.CLOSED, 8));
            assertThat(restored.anchors().dataSets()).isEmpty();
            restored.dataSets().create(DataSet.LIVE, PLAN);
        }
        assertThatThrownBy(() -> load(database, layout, null)).hasMessageContaining("overwrites nothing");
    }

    @Test
    void resultsKeepTheTeamsSignalsAndAskNoRunToCountThem() throws SQLException {
        var category =
                new Category("own", Category.Kind.LABELS, "", "", false, List.of("yes"), List.of(""), List.of(), "");
        var report = new SignalReport("then", "", 0, List.of(), null, List.of());
        store.categories().save(category, present -> {});
        store.categories().storeSignal(category, "the file", report, null);
        store.addedSignals().add(LIVE, "own", made -> {});
        column("update sample set category = 'own', purpose = 'TEST' returning 1");

        Database database = newDatabase("signals");
        load(database, store.dump().writeTo(this::open, false), ENDED);
        try (Store restored = Store.open(database)) {
            assertThat(restored.categories().list()).containsExactly(new Categories.Stored(category, report));
            assertThat(restored.categories().fileOf("own")).contains("the file");
            assertThat(restored.addedSignals().of(ENDED.id())).isEmpty();
        }
        assertThat(dumped.get("sample").toString(UTF_8)).contains("own\tTEST");
    }

    @Test
    void aFullDumpComesBackAsItWasAndANewerStoreIsRefused() throws SQLException {
        StoreLayout layout = store.dump().writeTo(this::open, true);
        Database database = newDatabase("whole");
        assertThatThrownBy(() -> load(database, new StoreLayout("999", layout.tables()), null))
                .hasMessageContaining("format 999, from a newer Tidewatch");

        load(database, layout, null);
        var before = new HashMap<>(dumped);
        try (Store restored = Store.open(database)) {
            assertThat(restored.dump().writeTo(this::open, true)).isEqualTo(layout);
        }
        assertThat(before.get("evidence").toString(UTF_8)).contains("own words");
        before.forEach(
                (table, rows) -> assertThat(dumped.get(table).toString(UTF_8).lines())
                        .containsExactlyInAnyOrderElementsOf(
                                rows.toString(UTF_8).lines().toList()));

        try (var connection = database.connect()) {
            new Transaction(connection).update("""
                    insert into flyway_schema_history values
                        (999, '999', 'later', 'SQL', 'V999__later.sql', 0, 'tidewatch', now(), 0, true)
                    """);
        }
        assertThatThrownBy(() -> Store.open(database)).hasMessageContaining("format 999, from a newer Tidewatch");
        assertThatThrownBy(() -> Store.join(database)).hasMessageContaining("format 999, from a newer Tidewatch");
    }

    @Test
    void resultsThatAreTakenFromAFullDumpHoldNoText() throws SQLException {
        Database database = newDatabase("ended");
        load(database, store.dump().writeTo(this::open, true), ENDED);
        try (Store restored = Store.open(database)) {
            restored.dump().writeTo(this::open, true);
        }

        assertThat(dumped.values()).noneMatch(rows -> rows.toString(UTF_8).contains("own words"));
    }

    @Test
    void rowsThatNoCascadeReachesAreDeletedWithTheirDataSet() throws SQLException {
        Database database = newDatabase("uncascaded");
        try (Store other = Store.open(database)) {
            countWithNoCascade(other, database);
            other.dataSets().delete(LIVE);
            other.dump().writeTo(this::open, false);
        }

        assertThat(dumped.get("signal").toString(UTF_8).lines())
                .singleElement()
                .asString()
                .startsWith(ID);
    }

    @Test
    void rowsThatOutlivedTheirDataSetStopNoRestoreAndGoAtTheUpgrade() throws Exception {
        Database database = newDatabase("orphaned");
        StoreLayout layout;
        try (Store other = Store.open(database);
                var connection = database.connect();
                var migration = Files.newDirectoryStream(MIGRATIONS, "*__orphaned_signals.sql")) {
            countWithNoCascade(other, database);
            var transaction = new Transaction(connection);
            transaction.update("delete from data_set where id = 'live'");
            layout = other.dump().writeTo(this::open, false);
            assertThat(dumped.get("signal").toString(UTF_8).lines()).hasSize(2);

            transaction.update(Files.readString(migration.iterator().next()));
            assertThat(transaction.list("select data_set from signal", row -> row.getString(1)))
                    .containsExactly(ID);
        }

        Database restored = newDatabase("without_orphans");
        load(restored, layout, null);
        try (var connection = restored.connect()) {
            assertThat(new Transaction(connection).list("select data_set from signal", row -> row.getString(1)))
                    .containsExactly(ID);
        }
    }

    /** As on TimescaleDB, whose compressed rows the cascade passes over. */
    private static void countWithNoCascade(Store other, Database database) throws SQLException {
        for (DataSet dataSet : List.of(DataSet.LIVE, REPLAY)) {
            other.dataSets().create(dataSet, PLAN);
            other.write(
                    dataSet.id(), new Batch(List.of(row(ALL, "2021-01-06", 1, Stage.CLOSED, 8)), List.of(), Map.of()));
        }
        try (var connection = database.connect()) {
            new Transaction(connection).update("alter table signal drop constraint signal_data_set_version_fkey");
        }
    }

    private void count(String date) {
        store.write(LIVE, new Batch(List.of(row(ALL, date, 1, Stage.CLOSED, 8)), List.of(), Map.of()));
    }

    private ByteArrayOutputStream open(String table) {
        dumped.put(table, new ByteArrayOutputStream());
        return dumped.get(table);
    }

    private void load(Database database, StoreLayout layout, DataSet liveAs) {
        try (var load = new StoreLoad(database, layout)) {
            assertThat(load.load(
                            table -> new ByteArrayInputStream(dumped.get(table).toByteArray()), liveAs))
                    .isEmpty();
        }
    }
}
