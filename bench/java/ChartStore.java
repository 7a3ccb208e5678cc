import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.logging.LogManager;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.intake.Batch;

/**
 * Fills a state folder with invented counts, hour by hour as a live run would, and then rewrites the open buckets every
 * second until standard input ends. Arguments: the folder, days and topics.
 */
final class ChartStore {
    private static final String ID = "live";
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final Calendar CALENDAR = new Calendar(ZoneId.of("Europe/Vienna"));
    private static final SplittableRandom RANDOM = new SplittableRandom(1);

    private final Store store;
    private final Plan plan;
    private final List<SeriesKey> series = new ArrayList<>();
    private volatile boolean ended;

    private ChartStore(Store store, int topics) {
        var queries = new TreeMap<String, String>();
        for (int i = 1; i < topics; i++) {
            queries.put("topic-" + i, "word" + i);
        }
        this.store = store;
        plan = new Plan(queries, "Europe/Vienna", "invented", Map.of("posts", Reach.WHOLE), List.of("de", "en", "es"));
        for (SeriesVersion version : plan.versions()) {
            for (Slice slice : plan.slices()) {
                series.add(new SeriesKey(version.id(), slice));
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        LogManager.getLogManager().reset();
        try (var folder = StateFolder.open(Path.of(arguments[0]));
                var postgres = EmbeddedPostgres.start(folder.resolve(StateFolder.POSTGRES));
                var store = Store.open(postgres.database())) {
            var charts = new ChartStore(store, Integer.parseInt(arguments[2]));
            if (store.dataSets().find(ID).isEmpty()) {
                charts.fill(Integer.parseInt(arguments[1]));
            }
            store.hourBlocks().pack();
            System.out.println(charts.series.size() * Measures.SIGNALS.size());
            var writer = new Thread(charts::keepWriting);
            writer.start();
            System.in.read();
            charts.ended = true;
            writer.join();
        }
    }

    private void fill(int days) {
        store.dataSets().create(new DataSet(ID, "Invented counts", DataSet.Kind.LIVE), plan);
        long now = System.currentTimeMillis();
        for (long day = now - days * 24 * HOUR; day < now; day += 24 * HOUR) {
            var span = new Span(day, day + 24 * HOUR);
            write(
                    CALENDAR.bucketsOf(span).stream()
                            .filter(bucket -> bucket.end() > span.from() && bucket.end() <= span.to())
                            .toList(),
                    now);
        }
    }

    private void keepWriting() {
        try {
            while (!ended) {
                long now = System.currentTimeMillis();
                write(CALENDAR.bucketsOf(new Span(now, now + 1)), now);
                Thread.sleep(1000);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(List<Bucket> buckets, long now) {
        var updates = new ArrayList<SignalUpdate>();
        for (Bucket bucket : buckets) {
            Stage stage = bucket.end() > now ? Stage.OPEN : bucket.end() > now - 48 * HOUR ? Stage.CLOSED : Stage.SEALED;
            double rhythm = bucket.grain() == Grain.HOUR ? 1 + 0.6 * Math.sin(bucket.start() / (double) HOUR / 24 * 2 * Math.PI) : 1;
            double hours = rhythm * (bucket.end() - bucket.start()) / HOUR;
            var population = new Amount(around(100_000 * hours), around(60_000 * hours), 0, around(50_000 * hours));
            for (int i = 0; i < series.size(); i++) {
                Tally tally = tally(hours * 50_000 / (1 + i * i));
                updates.add(new SignalRow(series.get(i), bucket, now, stage, 1, tally, population));
            }
        }
        updates.add(new Progress(now, Map.of()));
        store.write(ID, new Batch(updates, List.of(), Map.of()));
    }

    private static Tally tally(double usualPosts) {
        long posts = around(usualPosts);
        Tally tally = Tally.zero();
        for (int i = 0; i < Measures.COUNT; i++) {
            long count = i == 0 || i >= Measures.SIGNALS.size() ? posts : around(posts / (3.0 + i));
            tally.counts()[i] = count;
            tally.authors()[i] = count - count / 4;
            tally.reposts()[i] = count / 2;
        }
        return tally;
    }

    private static long around(double mean) {
        return Math.max(0, Math.round(mean + RANDOM.nextGaussian() * Math.sqrt(mean + 0.003 * mean * mean)));
    }
}
