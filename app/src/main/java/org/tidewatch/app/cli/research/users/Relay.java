package org.tidewatch.app.cli.research.users;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.tidewatch.app.Resources;

/** Hands things to a receiver in their order, on another thread, so that the next can be read meanwhile. */
final class Relay<T, R extends Consumer<T>> implements Consumer<T> {
    private static final int BATCH = 2_000;

    private final R receiver;
    private List<T> batch = new ArrayList<>(BATCH);
    private CompletableFuture<?> receiving = CompletableFuture.completedFuture(true);

    Relay(R receiver) {
        this.receiver = receiver;
    }

    /** Throws what the receiver threw of an earlier batch. */
    @Override
    public void accept(T thing) {
        batch.add(thing);
        if (batch.size() == BATCH) {
            List<T> full = batch;
            batch = new ArrayList<>(BATCH);
            Resources.await(receiving);
            receiving = CompletableFuture.runAsync(() -> full.forEach(receiver));
        }
    }

    /** Returns the receiver, once it has had everything. */
    R finish() {
        Resources.await(receiving);
        batch.forEach(receiver);
        batch.clear();
        return receiver;
    }
}
