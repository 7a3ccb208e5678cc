package org.tidewatch.web;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.series.HourBlocks;

/** Keeps old hours packed for charts. It runs where charts are served, so that a replay that serves none is spared it. */
final class BlockPacker implements AutoCloseable {
    private final ScheduledExecutorService packer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("pack-hours"));

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is logged, and tried again.
    BlockPacker(HourBlocks blocks) {
        packer.scheduleWithFixedDelay(() -> pack(blocks), 20, 300, TimeUnit.SECONDS);
    }

    private static void pack(HourBlocks blocks) {
        try {
            blocks.pack();
        } catch (TidewatchException e) {
            LoggerFactory.getLogger(BlockPacker.class).warn("Long hourly charts stay slow for now", e);
        }
    }

    @Override
    public void close() {
        packer.shutdownNow();
    }
}
