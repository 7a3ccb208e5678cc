package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.runtime.themes.LiveThemes;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.delivery.Channel;
import org.tidewatch.sink.delivery.Courier;

/**
 * What follows an alert, for a data set that the store knows: explaining it, telling the recipients, and deleting what
 * has expired. All of its state is in the store, so work that fails is logged and done again, and stops no counting.
 */
public final class AlertFollowUp implements AutoCloseable {
    private static final Duration OFTEN = Duration.ofSeconds(1);
    private static final Duration FOR_DIGESTS = Duration.ofSeconds(15);
    private static final Duration SELDOM = Duration.ofMinutes(10);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    private final Store store;
    private final String dataSetId;
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(2, Daemons.named("alert follow-up"));

    private @Nullable LiveThemes themes;

    public AlertFollowUp(Store store, String dataSetId) {
        this.store = store;
        this.dataSetId = dataSetId;
        every(OFTEN.multipliedBy(2), () -> store.explanations().refresh(dataSetId));
        every(SELDOM, () -> {
            store.evidence().expireSamples();
            store.outbox().expire();
        });
    }

    /** For a live run or the demo. Strong themes become alerts, within this budget of false ones a month. */
    public void findThemes(double falseAlarms) {
        var found = new LiveThemes(store, dataSetId, falseAlarms);
        themes = found;
        threads.setCorePoolSize(threads.getCorePoolSize() + 1);
        every(OFTEN.multipliedBy(2), found::attend);
    }

    /** Each recipient has a thread, so that one that hangs delays no other. */
    public void deliverTo(DeliverySettings delivery) {
        store.outbox().register(dataSetId, delivery.recipients());
        threads.setCorePoolSize(
                threads.getCorePoolSize() + delivery.recipients().size());
        every(FOR_DIGESTS, () -> store.digests().queueDue(dataSetId, Instant.now()));
        for (Recipient recipient : delivery.recipients()) {
            Channel channel = Channel.to(recipient.address(), delivery.dashboard());
            every(OFTEN.dividedBy(2), new Courier(store.outbox(), dataSetId, recipient.name(), channel)::attend);
        }
    }

    @Override
    public void close() throws InterruptedException {
        threads.shutdownNow();
        if (threads.awaitTermination(5, TimeUnit.SECONDS) && themes != null) {
            themes.close();
        }
    }

    private interface Work {
        void run() throws InterruptedException;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged.
    private void every(Duration pause, Work work) {
        Runnable guarded = () -> {
            try {
                try {
                    work.run();
                } catch (RuntimeException e) {
                    if (!threads.isShutdown()) {
                        LoggerFactory.getLogger(AlertFollowUp.class).warn("This will be tried again", e);
                        Thread.sleep(AFTER_FAILURE.toMillis());
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
        threads.scheduleWithFixedDelay(guarded, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }
}
