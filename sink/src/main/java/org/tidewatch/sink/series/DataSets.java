package org.tidewatch.sink.series;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.ReplacedPlan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The store's data sets, each with its topics and its account of inputs. */
public final class DataSets {
    private final Transactions transactions;

    public DataSets(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Adds a running data set. An id or a name that is taken is refused. */
    public void create(DataSet dataSet, Plan plan) {
        transactions.change(dataSet.id(), transaction -> {
            int created = transaction.update(
                    """
                    insert into data_set (id, name, kind, synthetic, state, zone, measures)
                    values (?, ?, ?, ?, ?, ?, ?)
                    on conflict do nothing
                    """,
                    dataSet.id(),
                    dataSet.name(),
                    dataSet.kind(),
                    dataSet.synthetic(),
                    DataSetState.RUNNING,
                    plan.zone(),
                    Measures.NAMES.toArray(String[]::new));
            if (created == 0) {
                throw new TidewatchException("A data set with the name '%s' or the id '%s' exists. Choose another."
                        .formatted(dataSet.name(), dataSet.id()));
            }
            insertVersions(transaction, dataSet.id(), plan);
            TopicTable.seed(transaction, dataSet.id(), plan.topics());
        });
    }

    /** Makes room for the rows of a changed plan. Earlier versions keep theirs. */
    public void adopt(String id, Plan plan) {
        transactions.change(id, transaction -> {
            set(transaction, id, "zone", plan.zone());
            insertVersions(transaction, id, plan);
        });
    }

    /** Newest first. */
    public List<StoredDataSet> list() {
        return select("true");
    }

    public List<String> idsOf(DataSet.Kind kind) {
        return transactions.query(transaction ->
                transaction.list("select id from data_set where kind = ?", row -> row.getString(1), kind));
    }

    public Optional<StoredDataSet> find(String id) {
        return select("id = ?", id).stream().findFirst();
    }

    public Optional<StoredDataSet> findByName(String name) {
        return select("name = ?", name).stream().findFirst();
    }

    /**
     * False if another data set has the name.
     *
     * @param check is given the stored name while it is locked, and may throw
     */
    public boolean rename(String id, String name, Consumer<String> check) {
        return transactions.changeAndGet(id, transaction -> {
            transaction
                    .list("select name from data_set where id = ? for no key update", row -> row.getString(1), id)
                    .forEach(check);
            boolean free = transaction
                    .list(
                            "select id from data_set where ? in (name, id) and id <> ?",
                            row -> row.getString(1),
                            name,
                            id)
                    .isEmpty();
            if (free) {
                set(transaction, id, "name", name);
            }
            return free;
        });
    }

    /** Finishes a replay, together with the account of how it was made. */
    public void finish(String id, String manifest) {
        transactions.change(id, transaction -> {
            set(transaction, id, "state", DataSetState.DONE);
            transaction.update("insert into manifest values (?, ?)", id, manifest);
        });
    }

    public Optional<String> manifestOf(String id) {
        return transactions
                .query(transaction ->
                        transaction.list("select json from manifest where data_set = ?", row -> row.getString(1), id))
                .stream()
                .findFirst();
    }

    /** Every plan that its records may be stamped with, ending with the current one. */
    public List<Plan> plansOf(String id) {
        return transactions.query(transaction -> plansOf(transaction, id));
    }

    private static List<Plan> plansOf(Transaction transaction, String id) throws SQLException {
        return transaction.list(
                "select json from plan where data_set = ? order by ordinal",
                row -> Json.read(row.getString(1), Plan.class),
                id);
    }

    /** The settings for places that a version was counted with. */
    public PlaceSettings placesOf(String id, SeriesVersion version) {
        return transactions.query(transaction -> placesOf(transaction, id, version));
    }

    /** The same, within a transaction. */
    public static PlaceSettings placesOf(Transaction transaction, String id, SeriesVersion version)
            throws SQLException {
        if (version.gazetteer().isEmpty()) {
            return PlaceSettings.NONE;
        }
        return plansOf(transaction, id).stream()
                .filter(plan -> plan.gazetteer().equals(version.gazetteer()))
                .flatMap(plan -> Stream.ofNullable(plan.placeSettings()))
                .findFirst()
                .orElse(PlaceSettings.NONE);
    }

    /** Notes that the plans before the current one end now, unless that is known, and returns those that ended after a time. */
    public List<ReplacedPlan> endEarlierPlans(String id, long clock, long after) {
        return transactions.query(transaction -> {
            transaction.update(
                    "update plan set replaced = ? where data_set = ? and replaced is null"
                            + " and ordinal between 1 and (select max(ordinal) - 1 from plan where data_set = ?)",
                    clock,
                    id,
                    id);
            return transaction.list(
                    "select json, replaced from plan where data_set = ? and replaced > ? order by ordinal",
                    row -> new ReplacedPlan(Json.read(row.getString(1), Plan.class), row.getLong(2)),
                    id,
                    after);
        });
    }

    /** Adds plans that only late posts are stamped with. They have no new version, and never become the current one. */
    public void addForLatePosts(String id, List<Plan> plans) {
        transactions.run(transaction -> transaction.updateEach(
                "insert into plan (data_set, id, json, ordinal) overriding system value values (?, ?, ?, 0)"
                        + " on conflict do nothing",
                plans,
                plan -> List.of(id, plan.id(), Json.text(plan))));
    }

    /** The built-in signals, and then every custom one that it has ever counted. */
    public List<String> signalsOf(String id) {
        return Plan.signalsOf(plansOf(id));
    }

    /** Whether the plan's new topics have yet to be given their past. */
    public boolean awaitsBackfill(String id, Plan plan) {
        return transactions
                .query(transaction -> transaction.list(
                        "select backfilled from plan where data_set = ? and id = ?",
                        row -> row.getBoolean(1),
                        id,
                        plan.id()))
                .contains(false);
    }

    public void backfilled(String id, Plan plan) {
        transactions.run(transaction ->
                transaction.update("update plan set backfilled = true where data_set = ? and id = ?", id, plan.id()));
    }

    /** States that all of a replay's inputs are read: how many there are, and which of them stopped at ingest. */
    public void expect(String id, long inputs, Map<Outcome, Long> withheld) {
        transactions.change(id, transaction -> {
            set(transaction, id, "expected_inputs", inputs);
            transaction.updateEach(
                    "insert into withheld values (?, ?, ?) on conflict do nothing",
                    withheld.entrySet(),
                    outcome -> List.of(id, outcome.getKey(), outcome.getValue()));
        });
    }

    /** Removes the data set with everything that is stored of it. */
    public void delete(String id) {
        transactions.change(id, transaction -> {
            // With a generic plan, TimescaleDB unpacks the rows of every data set.
            transaction.update("set local plan_cache_mode = force_custom_plan");
            transaction.update("delete from data_set where id = ?", id);
            // The cascade does not reach TimescaleDB's compressed rows.
            transaction.update("delete from signal where data_set = ?", id);
        });
    }

    public static void upsertAccounts(Transaction transaction, String id, Map<Outcome, Long> accounts)
            throws SQLException {
        transaction.updateEach("""
                insert into account values (?, ?, ?)
                on conflict (data_set, outcome) do update set inputs = excluded.inputs
                """, accounts.entrySet(), account -> List.of(id, account.getKey(), account.getValue()));
    }

    /** A plan or a version that is taken up again becomes the newest again. */
    private static void insertVersions(Transaction transaction, String id, Plan plan) throws SQLException {
        transaction.update("""
                insert into plan (data_set, id, json) values (?, ?, ?)
                on conflict (data_set, id) do update set ordinal = default, backfilled = false, compared = false,
                    replaced = null
                """, id, plan.id(), Json.text(plan));
        CustomTasks.insert(transaction, id, plan.custom());
        transaction.updateEach(
                """
                insert into series_version (
                    data_set, id, topic, query, zone, model, sources, identifier, word_rules, gazetteer, sample_rate, sample_seed)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (data_set, id) do update set ordinal = default
                """,
                plan.versions(),
                version -> Arrays.asList(
                        id,
                        version.id(),
                        version.topic(),
                        version.query(),
                        version.zone(),
                        version.model(),
                        version.sources(),
                        version.identifier(),
                        version.wordRules(),
                        version.gazetteer(),
                        version.sample() == null ? null : version.sample().rate(),
                        version.sample() == null ? null : version.sample().seed()));
    }

    private static void set(Transaction transaction, String id, String column, Object value) throws SQLException {
        if (transaction.update("update data_set set " + column + " = ? where id = ?", value, id) == 0) {
            throw new TidewatchException("There is no data set with the id '" + id + "'.");
        }
    }

    private List<StoredDataSet> select(String condition, Object... parameters) {
        return transactions.query(transaction -> transaction.list(
                "select * from data_set where " + condition + " order by created_at desc, id",
                row -> read(transaction, row),
                parameters));
    }

    private static StoredDataSet read(Transaction transaction, ResultSet row) throws SQLException {
        String id = row.getString("id");
        return new StoredDataSet(
                dataSetOf(id, row),
                DataSetState.valueOf(row.getString("state")),
                row.getString("zone"),
                versionsOf(transaction, id),
                Signals.daysOf(transaction, id).orElse(null),
                accountsOf(transaction, id),
                row.getObject("expected_inputs", Long.class));
    }

    /** From the columns name, kind and synthetic. */
    public static DataSet dataSetOf(String id, ResultSet row) throws SQLException {
        return new DataSet(
                id, row.getString("name"), DataSet.Kind.valueOf(row.getString("kind")), row.getBoolean("synthetic"));
    }

    static List<SeriesVersion> versionsOf(Transaction transaction, String id) throws SQLException {
        return transaction.list(
                "select * from series_version v where data_set = ? order by " + SeriesSql.TOPIC_ORDER,
                SeriesSql::version,
                id);
    }

    private static Map<Outcome, Long> accountsOf(Transaction transaction, String id) throws SQLException {
        var accounts = new EnumMap<Outcome, Long>(Outcome.class);
        transaction.stream(
                "select * from account where data_set = ? union all select * from withheld where data_set = ?",
                row -> Map.entry(Outcome.valueOf(row.getString("outcome")), row.getLong("inputs")),
                account -> accounts.merge(account.getKey(), account.getValue(), Long::sum),
                id,
                id);
        return accounts;
    }
}
