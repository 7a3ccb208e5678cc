package org.tidewatch.ingest.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.Awaitility;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;

/** Runs a connector on a clock that the test moves, and records what it delivers. */
public final class Harness implements Feed {
    public static final long START = Instant.parse("2026-09-21T12:00:00Z").toEpochMilli();
    public static final Secret TOKEN = new Secret("hush-token");

    public final Queue<Item> items = new ConcurrentLinkedQueue<>();
    public final List<String> rejects = new CopyOnWriteArrayList<>();
    public final List<String> failures = new CopyOnWriteArrayList<>();
    public final List<Duration> pauses = new CopyOnWriteArrayList<>();
    public final Map<CollectionAlarm.Kind, String> alarms = new ConcurrentHashMap<>();
    public volatile String cursor;
    public volatile boolean failing;
    public volatile boolean knowsTime = true;
    public volatile boolean neededTime;
    public volatile Runnable onAccept = () -> {};
    public volatile Runnable onFlush = () -> {};

    private final Queue<Span> spans = new ConcurrentLinkedQueue<>();
    private final AtomicLong clock = new AtomicLong(START);
    private final AtomicReference<RuntimeException> crash = new AtomicReference<>();
    private Thread thread;

    public static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(20))
                .until(condition);
    }

    /** A span in seconds after the start. */
    public static Span seconds(long from, long to) {
        return new Span(START + from * 1000, START + to * 1000);
    }

    public Timing timing() {
        return new Timing(this::now, pause -> {
            pauses.add(pause);
            Thread.sleep(10);
        });
    }

    @Override
    public void needsTime() {
        neededTime = true;
    }

    @Override
    public boolean knowsTime() {
        return knowsTime;
    }

    public Instant now() {
        return Instant.ofEpochMilli(clock.get());
    }

    public Instant pass(long seconds) {
        return Instant.ofEpochMilli(clock.addAndGet(seconds * 1000));
    }

    public void start(SourceSettings settings) {
        start(connectorOf(settings));
    }

    public Connector connectorOf(SourceSettings settings) {
        Connector connector = Connectors.of("feed", settings, timing());
        connector.follow(Map.of("floods", "flood"));
        return connector;
    }

    /** Resumes from the last cursor, if there is one. */
    public void start(Connector connector) {
        thread = new Thread(() -> {
            try {
                connector.run(cursor, this);
            } catch (InterruptedException e) {
                // The only proper way out.
            } catch (RuntimeException e) {
                crash.set(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    public void stop() throws InterruptedException {
        if (thread != null) {
            thread.interrupt();
            thread.join(10_000);
            assertThat(thread.isAlive()).as("still running").isFalse();
        }
        assertThat(crash.get()).isNull();
        assertThat(failures).noneMatch(cause -> cause.contains("hush"));
    }

    public List<Item.RawPost> posts() {
        return items.stream()
                .filter(Item.RawPost.class::isInstance)
                .map(Item.RawPost.class::cast)
                .toList();
    }

    public List<String> texts() {
        return posts().stream().map(Item.RawPost::text).toList();
    }

    public List<Span> coverage() {
        return Span.from(Long.MIN_VALUE, List.copyOf(spans));
    }

    /** Repeats a sign of life until the present is covered; one that comes too close after another is no proof. */
    public void untilCovered(Runnable signOfLife) {
        until(() -> {
            boolean covered = spans.stream().anyMatch(span -> span.to() == clock.get());
            if (!covered) {
                signOfLife.run();
            }
            return covered;
        });
    }

    public void untilFailure(String... parts) {
        until(() -> !failures.isEmpty());
        assertThat(failures.get(0)).contains(parts);
    }

    @Override
    public void accept(Item item) {
        onAccept.run();
        items.add(item);
    }

    @Override
    public void reject(String cause, String payload) {
        rejects.add(cause);
    }

    @Override
    public void covered(Span span) {
        spans.add(span);
    }

    @Override
    public void cursor(String next) {
        cursor = next;
    }

    @Override
    public void flush() {
        onFlush.run();
    }

    @Override
    public void failing(String cause) {
        failing = true;
        failures.add(cause);
    }

    @Override
    public void alarm(CollectionAlarm.Kind kind, String cause) {
        alarms.compute(kind, (same, earlier) -> cause);
    }

    @Override
    public void working() {
        failing = false;
    }
}
