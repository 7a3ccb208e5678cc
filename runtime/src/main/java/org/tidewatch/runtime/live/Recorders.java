package org.tidewatch.runtime.live;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.ingest.record.Recorder;
import org.tidewatch.runtime.embedded.Services;

/** Replaces the recorder whenever it fails, so that a damaged file raises an alarm and never stops the counting. */
final class Recorders implements AutoCloseable {
    private final Services services;
    private final Collector collector;
    private final boolean recordNew;
    private final Path folder;
    private volatile @Nullable Recorder current;
    private volatile CompletableFuture<Void> replaced = new CompletableFuture<>();

    Recorders(Services services, Collector collector, boolean recordNew) {
        this.services = services;
        this.collector = collector;
        this.recordNew = recordNew;
        this.folder = services.folder().resolve("recording");
        // A recording from an earlier run still has deletions to honour.
        if (recordNew || Files.exists(folder)) {
            current = start();
        }
    }

    void attend() {
        Recorder recorder = current;
        if (recorder == null) {
            return;
        }
        String cause = recorder.failure().handle((never, e) -> e.getMessage()).getNow(null);
        if (cause == null) {
            if (recorder.hasSwept()) {
                collector.clear(Kind.RECORDING);
            }
            return;
        }
        collector.raise(Kind.RECORDING, cause);
        recorder.close();
        try {
            current = start();
        } catch (TidewatchException e) {
            collector.raise(Kind.RECORDING, String.valueOf(e.getMessage()));
            return;
        }
        CompletableFuture<Void> waiting = replaced;
        replaced = new CompletableFuture<>();
        waiting.complete(null);
    }

    /** See {@link Recorder#purge}. After a failure, a later recorder does the purge. */
    CompletableFuture<Void> purge(long arrival) {
        CompletableFuture<Void> next = replaced;
        Recorder recorder = current;
        return recorder == null
                ? CompletableFuture.completedFuture(null)
                : recorder.purge(arrival).exceptionallyCompose(stopped -> next.thenCompose(now -> purge(arrival)));
    }

    long recordedUntil() {
        Recorder recorder = current;
        return recorder == null ? Long.MAX_VALUE : recorder.recordedUntil();
    }

    @Override
    public void close() {
        Recorder recorder = current;
        if (recorder != null) {
            recorder.close();
        }
    }

    private Recorder start() {
        return Recorder.start(services.kafka(), Live.DATA_SET.postsTopic(), folder, recordNew);
    }
}
