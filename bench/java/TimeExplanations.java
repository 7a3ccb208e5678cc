import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.evidence.ValidationSamples;
import org.tidewatch.sink.embedded.EmbeddedPostgres;

/** Fills the evidence table with three days of posts, and prints the seconds that each kind of work on it takes. */
class TimeExplanations {
    private static final long DAY = 86_400_000;
    private static final Bucket PEAK = new Bucket(Grain.DAY, 2 * DAY, 3 * DAY);
    private static final Plan PLAN = new Plan(Map.of("half", "a", "tenth", "b"), "UTC", "model");
    private static final List<String> SIGNALS = List.of("posts", "suicide.case", "emotion.fear");

    private static final String FILL = """
            insert into evidence (data_set, post, time, arrival, source, author_key, text, scores, signals, topics, draw)
            select 'live', lpad(i::text, 20, '0'), at, at, 'posts', md5((random() * 1e6)::int::text), text,
                array_fill(0.5::real, array[22]),
                array_remove(array['sentiment.neutral', case when random() < 0.1 then 'emotion.fear' end,
                    case when random() < 0.0005 then 'suicide.case' else 'suicide.off_topic' end], null),
                array_remove(array[?, case when random() < 0.5 then ? end, case when random() < 0.1 then ? end], null),
                random()
            from (select i, to_timestamp(i * 259200.0 / ?) as at from generate_series(0, ? - 1) i) posts,
                lateral (select text from texts where n = 1 + i % ? offset 0) chosen
            """;

    /** The plain way to find only the commonest words, with no baseline, copies or checks. */
    private static final String PEER = """
            select word, count(*) from evidence, string_to_table(lower(text), ' ') word
            where data_set = 'live' and ? = any (topics) and ? = any (signals || array['posts']) and time >= '1970-01-03 UTC'
            group by word order by 2 desc limit 10
            """;

    public static void main(String[] arguments) throws Exception {
        try (var postgres = EmbeddedPostgres.start(Path.of(arguments[0]));
                var store = Store.open(postgres.database());
                var sql = DriverManager.getConnection(
                        postgres.database().url(), postgres.database().user(), postgres.database().password())) {
            store.dataSets().create(new DataSet("live", "Live", DataSet.Kind.LIVE), PLAN);
            fill(sql, Files.readAllLines(Path.of(arguments[1])), Integer.parseInt(arguments[2]));
            for (int i = 0; i < SIGNALS.size(); i++) {
                SeriesVersion version = PLAN.versions().get(i);
                Episode episode = raise(store, version, SIGNALS.get(i));
                long start = System.nanoTime();
                store.explanations().of(episode);
                long explained = System.nanoTime();
                run(sql, PEER, version.id(), SIGNALS.get(i));
                System.out.printf(
                        Locale.ROOT, "Explaining `%s` in %s\t%f\t%f%n",
                        SIGNALS.get(i), version.topic(), (explained - start) / 1e9, (System.nanoTime() - explained) / 1e9);
            }
            time("Previewing a query", () ->
                    new Preview(QueryMatcher.of("vote*"), store.evidenceScan().sample("live", PLAN.wholeSources(), 20_000)).commonWords(24));
            for (SeriesVersion version : PLAN.versions()) {
                var order = new ValidationSamples.Order("live", version, Slice.ALL, Task.SUICIDE, new Span(0, 3 * DAY), 400, 1);
                time("Drawing 400 posts of " + version.topic(), () -> store.validation().draw(order, null).orElseThrow());
            }
            time("Expiring a day", () -> store.evidence().expire("live", DAY));
        }
    }

    private static void time(String what, Runnable work) {
        long start = System.nanoTime();
        work.run();
        System.out.printf(Locale.ROOT, "%s\t%f%n", what, (System.nanoTime() - start) / 1e9);
    }

    private static void fill(Connection sql, List<String> texts, int rows) throws Exception {
        run(sql, "create temporary table texts (text text, n int primary key)");
        run(sql, "insert into texts select * from unnest(?::text[]) with ordinality", (Object) texts.toArray(String[]::new));
        List<SeriesVersion> topics = PLAN.versions();
        // Building the index afterwards takes a fraction of the time.
        String index;
        try (var query = sql.createStatement();
                var found = query.executeQuery(
                        "select indexname, indexdef from pg_indexes where tablename = 'evidence' and indexdef like '%gin%'")) {
            found.next();
            index = found.getString(2);
            run(sql, "drop index " + found.getString(1));
        }
        run(sql, FILL, topics.get(0).id(), topics.get(1).id(), topics.get(2).id(), rows, rows, texts.size());
        run(sql, index);
        run(sql, "vacuum analyze evidence");
    }

    private static Episode raise(Store store, SeriesVersion version, String signal) {
        var alert = new Alert(signal, PEAK, Alert.Unit.AUTHORS, 200, 100, 80, 120, 140, 9);
        List<AlertUpdate> updates = List.of(
                new AlertUpdate.Verdict(0, new SeriesKey(version.id(), Slice.ALL), Grain.DAY, 0, List.of(alert), List.of()),
                new AlertUpdate.Mark(0, 0, Method.ADAPTIVE));
        store.write("live", new Batch(List.of(), updates, Map.of()));
        return store.episodes()
                .latest("live", List.of(version.topic()), Set.of(Episode.State.OPEN), new Span(0, 9 * DAY), 1)
                .get(0);
    }

    private static void run(Connection sql, String statement, Object... parameters) throws Exception {
        try (var prepared = sql.prepareStatement(statement)) {
            for (int i = 0; i < parameters.length; i++) {
                prepared.setObject(i + 1, parameters[i]);
            }
            prepared.execute();
        }
    }
}
