package org.tidewatch.ingest;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Daemons;
import org.tidewatch.ingest.PostAnalyzer.Analysis;

/** Hands an archive's inputs to an {@link Intake} in their order, once other threads have analysed the posts. Not thread-safe. */
public final class ParallelIntake {
    /** One reader cannot keep more than these busy. */
    private static final int THREADS = Math.min(6, Runtime.getRuntime().availableProcessors());

    private static final int BATCH = 512;
    private static final int BATCH_CHARACTERS = 250_000;
    private static final int BATCHES_UNDER_WAY = 3 * THREADS;
    private static final Executor POOL = pool();

    private record Analysed(Item item, @Nullable Analysis analysis) {}

    private final Intake intake;
    private final String source;
    private final Deque<CompletableFuture<List<Analysed>>> underWay = new ArrayDeque<>();
    private List<Item> batch = new ArrayList<>();
    private long characters;

    /** The intake must keep its plan meanwhile. */
    public ParallelIntake(Intake intake, String source) {
        this.intake = intake;
        this.source = source;
    }

    /** May throw what the intake throws for an earlier input. */
    public void accept(Item item) {
        batch.add(item);
        characters += item instanceof Item.RawPost post ? post.text().length() : 0;
        if (batch.size() >= BATCH || characters >= BATCH_CHARACTERS) {
            startBatch();
            while (underWay.size() > BATCHES_UNDER_WAY) {
                handOverOldest();
            }
        }
    }

    /** Returns once the intake has every input. */
    public void finish() {
        startBatch();
        while (!underWay.isEmpty()) {
            handOverOldest();
        }
    }

    private void startBatch() {
        List<Item> items = batch;
        PostAnalyzer analyzer = intake.analyzer();
        underWay.add(CompletableFuture.supplyAsync(() -> analyse(items, analyzer), POOL));
        batch = new ArrayList<>();
        characters = 0;
    }

    private static List<Analysed> analyse(List<Item> items, PostAnalyzer analyzer) {
        var analysed = new ArrayList<Analysed>(items.size());
        for (Item item : items) {
            analysed.add(new Analysed(item, item instanceof Item.RawPost post ? analyzer.of(post) : null));
        }
        return analysed;
    }

    private void handOverOldest() {
        List<Analysed> oldest;
        try {
            oldest = underWay.remove().join();
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        }
        for (Analysed one : oldest) {
            intake.accept(source, one.item(), one.analysis());
        }
    }

    private static Executor pool() {
        var pool = new ThreadPoolExecutor(
                THREADS, THREADS, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Daemons.named("intake"));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
