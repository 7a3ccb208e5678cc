package org.tidewatch.sink;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.flywaydb.core.api.FlywayException;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.access.ApiTokens;
import org.tidewatch.sink.access.AuditLog;
import org.tidewatch.sink.access.Sessions;
import org.tidewatch.sink.alerts.Alerts;
import org.tidewatch.sink.alerts.Episodes;
import org.tidewatch.sink.alerts.Explanations;
import org.tidewatch.sink.alerts.Verdicts;
import org.tidewatch.sink.categories.AddedSignals;
import org.tidewatch.sink.categories.Categories;
import org.tidewatch.sink.correction.LabelTables;
import org.tidewatch.sink.database.ChangeFeed;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Lease;
import org.tidewatch.sink.database.Schema;
import org.tidewatch.sink.database.StartScripts;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.dump.Revocations;
import org.tidewatch.sink.dump.StoreDump;
import org.tidewatch.sink.evidence.CategorySamples;
import org.tidewatch.sink.evidence.Erasures;
import org.tidewatch.sink.evidence.EvidenceSamples;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.sink.evidence.EvidenceTable;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.ReportingEvidence;
import org.tidewatch.sink.evidence.ReturningAuthorTable;
import org.tidewatch.sink.evidence.SampleTexts;
import org.tidewatch.sink.evidence.ValidationSamples;
import org.tidewatch.sink.intake.Anchors;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.intake.Bookmarks;
import org.tidewatch.sink.live.Announcements;
import org.tidewatch.sink.live.CollectionLog;
import org.tidewatch.sink.live.DailyDigests;
import org.tidewatch.sink.live.Deliveries;
import org.tidewatch.sink.live.OperatorMetrics;
import org.tidewatch.sink.live.Outbox;
import org.tidewatch.sink.live.Schedules;
import org.tidewatch.sink.notes.BulletinTexts;
import org.tidewatch.sink.notes.ChartNotes;
import org.tidewatch.sink.notes.Checklists;
import org.tidewatch.sink.notes.HiddenTasks;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.outcomes.Outcomes;
import org.tidewatch.sink.series.AlertBases;
import org.tidewatch.sink.series.Baselines;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.Handovers;
import org.tidewatch.sink.series.HourBlocks;
import org.tidewatch.sink.series.Languages;
import org.tidewatch.sink.series.Seeds;
import org.tidewatch.sink.series.SeriesWriter;
import org.tidewatch.sink.series.Signals;
import org.tidewatch.sink.series.StoredCounts;
import org.tidewatch.sink.series.TopicTable;
import org.tidewatch.sink.themes.ThemeEvidence;
import org.tidewatch.sink.themes.ThemeMutes;
import org.tidewatch.sink.themes.ThemeTable;
import org.tidewatch.sink.themes.ThemeWriter;
import org.tidewatch.sink.work.WorkTable;

/**
 * The connection to PostgreSQL, and every repository in it. Safe to use from several threads at once. Code that wires
 * parts together takes this class. The parts take one of its interfaces, or a single repository.
 */
public final class Store
        implements SeriesStore, AlertStore, ValidationStore, CategoryStore, AccessStore, AutoCloseable {
    private final HikariDataSource pool;
    private final Transactions transactions;
    private final ChangeFeed changes;

    private Store(HikariDataSource pool, Database database) {
        this.pool = pool;
        this.changes = new ChangeFeed(database);
        this.transactions = new Transactions(pool, changes);
    }

    /** Connects, and brings the tables up to date. */
    public static Store open(Database database) {
        return openSaving(database, dump -> {});
    }

    /** The same, but an earlier release's tables are first offered for saving. If that throws, they stay as they are. */
    public static Store openSaving(Database database, Consumer<StoreDump> beforeUpgrade) {
        Store store = open(database, (schema, outdated) -> {
            if (schema.isOutdated()) {
                beforeUpgrade.accept(outdated.dump());
            }
            schema.migrate();
        });
        try {
            StartScripts.run(store.transactions);
            store.episodes().assessUnassessed();
        } catch (TidewatchException e) {
            store.close();
            throw e;
        }
        return store;
    }

    /** Connects to a store that another process has open, and whose tables must not change under it. */
    public static Store join(Database database) {
        return open(database, (schema, store) -> schema.requireMigrated());
    }

    private static Store open(Database database, BiConsumer<Schema, Store> prepare) {
        HikariDataSource pool = connect(database);
        var store = new Store(pool, database);
        try {
            prepare.accept(new Schema(pool), store);
        } catch (FlywayException e) {
            pool.close();
            throw new TidewatchException("Cannot set up the tables in " + database + ": " + e.getMessage(), e);
        } catch (TidewatchException e) {
            pool.close();
            throw e;
        }
        return store;
    }

    @Override
    public DataSets dataSets() {
        return new DataSets(transactions);
    }

    @Override
    public Signals signals() {
        return new Signals(transactions);
    }

    @Override
    public Languages languages() {
        return new Languages(transactions);
    }

    @Override
    public Alerts alerts() {
        return new Alerts(transactions);
    }

    @Override
    public Episodes episodes() {
        return new Episodes(transactions);
    }

    @Override
    public Baselines baselines() {
        return new Baselines(transactions);
    }

    @Override
    public Seeds seeds() {
        return new Seeds(transactions);
    }

    public Handovers handovers() {
        return new Handovers(transactions);
    }

    @Override
    public CollectionLog collection() {
        return new CollectionLog(transactions);
    }

    public ReturningAuthorTable returningAuthors() {
        return new ReturningAuthorTable(transactions);
    }

    public EvidenceTable evidence() {
        return new EvidenceTable(transactions);
    }

    public HourBlocks hourBlocks() {
        return new HourBlocks(transactions);
    }

    @Override
    public ApiTokens apiTokens() {
        return new ApiTokens(transactions);
    }

    @Override
    public Sessions sessions() {
        return new Sessions(transactions);
    }

    @Override
    public AuditLog audit() {
        return new AuditLog(transactions);
    }

    public Erasures erasures() {
        return new Erasures(transactions);
    }

    public EvidenceSamples samples() {
        return new EvidenceSamples(transactions);
    }

    @Override
    public AlertBases alertBases() {
        return new AlertBases(transactions);
    }

    @Override
    public Explanations explanations() {
        return new Explanations(transactions);
    }

    @Override
    public Triage triage() {
        return new Triage(transactions);
    }

    /** For one piece of work: it remembers what it has read. */
    public Rises rises(String dataSetId) {
        return new Rises(StoredCounts.of(transactions, dataSetId));
    }

    public Outbox outbox() {
        return new Outbox(transactions);
    }

    public DailyDigests digests() {
        return new DailyDigests(transactions);
    }

    @Override
    public Checklists checklists() {
        return new Checklists(transactions);
    }

    public Deliveries deliveries() {
        return new Deliveries(transactions);
    }

    public TopicTable topics() {
        return new TopicTable(transactions);
    }

    public ReportingEvidence reportingEvidence() {
        return new ReportingEvidence(transactions);
    }

    public EvidenceScan evidenceScan() {
        return new EvidenceScan(transactions);
    }

    @Override
    public ValidationSamples validation() {
        return new ValidationSamples(transactions);
    }

    public SampleTexts sampleTexts() {
        return new SampleTexts(transactions);
    }

    @Override
    public Labels labels() {
        return new Labels(transactions);
    }

    @Override
    public Categories categories() {
        return new Categories(transactions);
    }

    @Override
    public CategorySamples categorySamples() {
        return new CategorySamples(transactions);
    }

    @Override
    public AddedSignals addedSignals() {
        return new AddedSignals(transactions);
    }

    @Override
    public LabelTables labelTables() {
        return new LabelTables(transactions);
    }

    public StoreDump dump() {
        return new StoreDump(transactions);
    }

    public Revocations revocations() {
        return new Revocations(transactions);
    }

    public Schedules schedules() {
        return new Schedules(transactions);
    }

    /** The queue of one state folder. */
    public WorkTable work(String queue) {
        return new WorkTable(transactions, queue);
    }

    public Anchors anchors() {
        return new Anchors(transactions);
    }

    /** Empty while another holder has it. */
    public Optional<Lease> lease(String name, String holder) {
        return Lease.take(transactions, name, holder);
    }

    public ThemeTable themes() {
        return new ThemeTable(transactions);
    }

    public ThemeWriter themeWriter() {
        return new ThemeWriter(transactions);
    }

    public ThemeEvidence themeEvidence() {
        return new ThemeEvidence(transactions);
    }

    public ThemeMutes themeMutes() {
        return new ThemeMutes(transactions);
    }

    public Outcomes outcomes() {
        return new Outcomes(transactions);
    }

    public ChartNotes notes() {
        return new ChartNotes(transactions);
    }

    public HiddenTasks hiddenTasks() {
        return new HiddenTasks(transactions);
    }

    public BulletinTexts bulletinTexts() {
        return new BulletinTexts(transactions);
    }

    @Override
    public OperatorMetrics operatorMetrics() {
        return new OperatorMetrics(transactions);
    }

    public Bookmarks bookmarks() {
        return new Bookmarks(transactions);
    }

    /** Returns once the whole batch is durable. Writing it again changes nothing. */
    public void write(String dataSetId, Batch batch) {
        write(dataSetId, batch, Map.of());
    }

    /** The same, but throws {@link Bookmarks.Moved} unless the batch begins where the store ends. */
    void write(String dataSetId, Batch batch, Map<String, Long> from) {
        transactions.change(dataSetId, transaction -> {
            Bookmarks.requireAt(transaction, dataSetId, from);
            SeriesWriter.write(transaction, dataSetId, batch.signals());
            Languages.upsert(transaction, dataSetId, batch.unscored());
            StoredCounts.upsert(transaction, dataSetId, batch.shared());
            Handovers.upsert(transaction, dataSetId, batch.handovers());
            for (Progress progress : batch.progress()) {
                DataSets.upsertAccounts(transaction, dataSetId, progress.accounts());
                if (progress.clock() > 0 && progress.clock() != Progress.END) {
                    CollectionLog.advanceCounted(transaction, dataSetId, progress);
                }
            }
            EvidenceTable.apply(transaction, dataSetId, batch);
            Announcements.ofEpisodes(transaction, dataSetId, Verdicts.apply(transaction, dataSetId, batch.alerts()));
            Erasures.apply(transaction, dataSetId, batch);
            Bookmarks.advance(transaction, dataSetId, batch);
        });
    }

    public ChangeFeed changes() {
        return changes;
    }

    @Override
    public void close() {
        changes.close();
        pool.close();
    }

    public static HikariDataSource connect(Database database) {
        var config = new HikariConfig();
        config.setPoolName("store");
        config.setJdbcUrl(database.url());
        config.setUsername(database.user());
        config.setPassword(database.password());
        config.setAutoCommit(false);
        // Otherwise a host that dies in a transaction keeps its locks for two hours, and nobody can take its work over.
        config.setConnectionInitSql("set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 5;"
                + " set tcp_keepalives_count = 3; set tcp_user_timeout = 25000");
        // Commits that, which a rollback would undo.
        config.setIsolateInternalQueries(true);
        // Each connection is a server process.
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(8);
        try {
            return new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw new TidewatchException("Cannot connect to " + database + ": " + e.getMessage(), e);
        }
    }
}
