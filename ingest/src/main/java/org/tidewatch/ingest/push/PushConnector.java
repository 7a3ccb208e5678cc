package org.tidewatch.ingest.push;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Backoff;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Reconnection;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;

/** Listens for posts. Time is covered while requests, even empty ones, keep coming. */
public final class PushConnector implements Connector {
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);
    /** Only a request with the token takes one for long, and may hold megabytes. */
    private static final int MOST_THREADS = 16;

    private static final Duration WATCH_INTERVAL = Duration.ofMillis(500);

    private final String name;
    private final SourceSettings.Push settings;
    private final Timing timing;

    public PushConnector(String name, SourceSettings.Push settings, Timing timing) {
        this.name = name;
        this.settings = settings;
        this.timing = timing;
    }

    @Override
    public void run(@Nullable String cursor, Feed feed) throws InterruptedException {
        var delivery = new Delivery(feed, settings.silence());
        JsonNode lastRequest = Payloads.parseOrMissing(cursor).path("time");
        if (lastRequest.isNumber()) {
            // A sender repeats what was not confirmed, so a quick restart leaves no gap.
            delivery.startAt(Math.min(lastRequest.asLong(), timing.now()));
        }
        Reconnection.forever(
                () -> serve(new Batches(new FlatPosts(name, settings.splitBy()), delivery, timing)),
                delivery,
                Backoff.USUAL,
                timing);
    }

    @Override
    public void check() {
        try (var socket = new ServerSocket()) {
            socket.bind(address());
        } catch (IOException e) {
            throw cannotListen(e).forUser();
        }
    }

    private void serve(Batches batches) throws SourceFault, InterruptedException {
        var wrongToken = new AtomicBoolean();
        Javalin server = listen(new PushEndpoint(settings.token(), batches, () -> wrongToken.set(true)));
        try {
            while (true) {
                timing.sleeper().sleep(WATCH_INTERVAL);
                String cause = "nothing was pushed for " + settings.silence().toSeconds() + " s; "
                        + (wrongToken.get()
                                ? "requests with a wrong token were refused"
                                : "a sender with no posts should send an empty request");
                if (batches.failIfSilent(settings.silence(), cause)) {
                    wrongToken.set(false);
                }
            }
        } finally {
            // Jetty cannot stop in a thread that is marked as interrupted.
            boolean interrupted = Thread.interrupted();
            server.stop();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A connection takes no thread until its headers are whole, so stalled ones hold up no other. */
    private Javalin listen(PushEndpoint endpoint) throws SourceFault {
        try {
            return Javalin.start(config -> {
                config.startup.showJavalinBanner = false;
                config.startup.showOldJavalinVersionWarning = false;
                config.startup.startupWatcherEnabled = false;
                config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, 2);
                config.jetty.addConnector((server, http) -> {
                    var connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
                    connector.setHost(settings.address());
                    connector.setPort(settings.port());
                    connector.setIdleTimeout(IDLE_LIMIT.toMillis());
                    return connector;
                });
                config.routes.before(context -> {
                    endpoint.handle(context);
                    context.skipRemainingHandlers();
                });
            });
        } catch (JavalinException e) {
            throw cannotListen(ExceptionUtils.getRootCause(e));
        }
    }

    private InetSocketAddress address() {
        return new InetSocketAddress(settings.address(), settings.port());
    }

    private SourceFault cannotListen(Throwable cause) {
        return new SourceFault(
                SourceFault.Kind.SETTINGS,
                "cannot listen on %s:%d (%s); stop what uses that port, or choose another"
                        .formatted(settings.address(), settings.port(), cause.getMessage()));
    }
}
