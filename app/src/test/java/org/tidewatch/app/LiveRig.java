package org.tidewatch.app;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.live.CollectionClock;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.Live;
import org.tidewatch.runtime.live.LiveSpec;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.series.StoredRow;

/** A live run on the real services, whose clock and whose source "feed" the test drives. */
final class LiveRig implements AutoCloseable {
    static final String ID = Live.DATA_SET.id();
    static final long HOUR = Duration.ofHours(1).toMillis();
    static final long DAY = 24 * HOUR;

    final StateFolder folder;
    final Services services;
    final AtomicLong clock =
            new AtomicLong(Instant.parse("2024-03-04T00:00:00Z").toEpochMilli());
    final AtomicReference<Map<String, String>> topics = new AtomicReference<>();
    final Map<String, Connector> connectors = new HashMap<>();
    final List<String> notices = new CopyOnWriteArrayList<>();
    DeliverySettings delivery = DeliverySettings.NONE;
    volatile Feed feed;
    String cursorAtStart;
    Set<Role> roles;
    private volatile boolean stopping;
    private CompletableFuture<Void> run = CompletableFuture.completedFuture(null);

    LiveRig(Path state) {
        this(state, ClusterSettings.EMBEDDED, Role.ALL);
    }

    LiveRig(Path state, ClusterSettings cluster, Set<Role> roles) {
        this.roles = roles;
        folder = StateFolder.open(state, cluster);
        services = new Services(folder, roles.contains(Role.JOB));
    }

    void start(Recipe recipe, boolean record) throws Exception {
        begin(recipe, record).get();
    }

    /** The result completes once the run is collecting. */
    CompletableFuture<?> begin(Recipe recipe, boolean record) {
        CompletableFuture<Feed> started = source("feed");
        topics.set(recipe.plan().topics());
        stopping = false;
        var spec = new LiveSpec(
                recipe,
                connectors,
                topics::get,
                Duration.ofMinutes(5),
                0.05,
                record,
                CollectionClock.simulated(() -> Instant.ofEpochMilli(clock.get())),
                Duration.ofSeconds(2),
                notices::add,
                delivery);
        run = CompletableFuture.runAsync(
                () -> new Live(services, spec, roles).runUntil(() -> stopping), task -> new Thread(task).start());
        return CompletableFuture.anyOf(run, started.thenAccept(given -> feed = given));
    }

    /** Adds a source to the next run. The result completes once that run reads it. */
    CompletableFuture<Feed> source(String name) {
        var started = new CompletableFuture<Feed>();
        connectors.put(name, new Connector() {
            @Override
            public void run(String cursor, Feed given) throws InterruptedException {
                if (name.equals("feed")) {
                    cursorAtStart = cursor;
                }
                started.complete(given);
                new CountDownLatch(1).await();
            }

            @Override
            public void check() {}
        });
        return started;
    }

    /** Changes the topics of the settings file, and waits until the new ones have their past. */
    void changeTopics(Map<String, String> next) {
        awaitCounted();
        topics.set(next);
        await().atMost(Launched.PATIENCE).until(() -> {
            run.getNow(null);
            List<Plan> plans = store().dataSets().plansOf(ID);
            Plan last = plans.get(plans.size() - 1);
            return last.topics().equals(next) && !store().dataSets().awaitsBackfill(ID, last);
        });
        awaitCounted();
    }

    /** Changes the signals that the store asks for, and waits until posts are stamped for them. */
    void changeSignals(Runnable change) {
        List<Plan> before = store().dataSets().plansOf(ID);
        change.run();
        await().atMost(Launched.PATIENCE).until(() -> {
            run.getNow(null);
            List<Plan> plans = store().dataSets().plansOf(ID);
            Plan last = plans.get(plans.size() - 1);
            return !last.equals(before.get(before.size() - 1))
                    && !store().dataSets().awaitsBackfill(ID, last);
        });
    }

    /** The first column of a query's rows, from the embedded server. */
    List<String> query(String sql, Object... parameters) throws SQLException {
        store();
        Database server =
                EmbeddedPostgres.runningIn(folder.resolve(StateFolder.POSTGRES)).orElseThrow();
        try (var connection = DriverManager.getConnection(server.url(), server.user(), server.password())) {
            return new Transaction(connection).list(sql, row -> row.getString(1), parameters);
        }
    }

    void stop() {
        stopping = true;
        run.join();
    }

    /** Stops a run that may have failed. */
    void abandon() {
        stopping = true;
        run = run.exceptionally(failure -> null);
        run.join();
    }

    Store store() {
        return services.store();
    }

    void post(String id, String author, long time, String text) {
        feed.accept(new Item.RawPost(id, id, 0, author, Instant.ofEpochMilli(time), text, "en", false));
    }

    /** Lets time pass that "feed" and the others cover, and waits until everything so far is counted. */
    void pass(long millis, Feed... others) {
        long from = clock.getAndAdd(millis);
        for (Feed other : others) {
            other.covered(new Span(from, from + millis));
        }
        feed.covered(new Span(from, from + millis));
        settle();
    }

    void settle() {
        awaitCounted();
        feed.covered(new Span(clock.get() - 2, clock.get()));
    }

    /** Takes two milliseconds of the clock, which nothing covers. */
    void awaitCounted() {
        // The first marker at this time may precede the tick that carries the coverage.
        for (int round = 0; round < 2; round++) {
            long now = clock.incrementAndGet();
            await().atMost(Launched.PATIENCE)
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> {
                        run.getNow(null);
                        return store().collection()
                                .clocksOf(ID)
                                .filter(clocks -> clocks.counted() >= now)
                                .isPresent();
                    });
        }
    }

    /** The newest version's row, or null for a missing bucket. */
    SignalRow row(String topic, Grain grain, long start) {
        return row(topic, Slice.ALL, grain, start);
    }

    SignalRow row(String topic, Slice slice, Grain grain, long start) {
        List<StoredRow> rows = store().signals().of(ID, topic, slice, grain, new Span(start, start + 1));
        return rows.isEmpty() ? null : rows.get(rows.size() - 1).row();
    }

    @Override
    public void close() throws Exception {
        try (folder;
                services) {
            stop();
        }
    }
}
