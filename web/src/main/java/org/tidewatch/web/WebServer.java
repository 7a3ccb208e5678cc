package org.tidewatch.web;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.compression.Gzip;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.json.JavalinJackson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.EagerContentHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.sink.Store;
import org.tidewatch.web.access.Access;
import org.tidewatch.web.access.AdminRoutes;
import org.tidewatch.web.access.IdentityRoutes;
import org.tidewatch.web.access.Provider;
import org.tidewatch.web.access.SignInRoutes;
import org.tidewatch.web.access.SignOutRoutes;
import org.tidewatch.web.data.ReplayDefaults;
import org.tidewatch.web.events.ChangeEvents;
import org.tidewatch.web.http.ApiJson;
import org.tidewatch.web.http.Errors;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.OpenApi;
import org.tidewatch.web.http.Route;
import org.tidewatch.web.operations.HealthRoutes;
import org.tidewatch.web.operations.Metrics;
import org.tidewatch.web.scoring.ExplainRoutes;
import org.tidewatch.web.scoring.PerspectiveRoutes;
import org.tidewatch.web.scoring.ScoringQueue;
import org.tidewatch.web.scoring.ScoringRoutes;

/** The dashboard and the API. */
public final class WebServer implements AutoCloseable {
    /** More than the scoring queue lets wait. */
    private static final int MOST_THREADS = 200;

    /** Each may hold megabytes, and the heap is also the pipeline's. */
    private static final int MOST_READS_AT_ONCE = 16;

    /** A request gets no thread until its body, or this much of it, has come. So one that stalls holds up no other. */
    static final int AWAITED_BYTES = 32 * 1024;

    private final Semaphore reads = new Semaphore(MOST_READS_AT_ONCE, true);
    private final WebSettings settings;
    private final Access access;
    private final List<Feature> features;
    private final Metrics metrics;
    private final Javalin javalin;
    private final BlockPacker packer;

    private WebServer(
            Store store,
            @Nullable WorkQueue work,
            ReplayDefaults replays,
            WebSettings settings,
            String token,
            Supplier<Scorer> scorer,
            @Nullable Supplier<Scorer> slow) {
        this.settings = settings;
        access = new Access(store, store.dataSets(), settings, token);
        var events = new ChangeEvents(store.changes(), store.dataSets(), access);
        var scoring = new ScoringQueue(scorer);
        ScoringQueue whole = slow == null ? scoring : new ScoringQueue(slow);
        metrics = new Metrics(
                store, events::viewers, () -> scoring.textsScored() + (slow == null ? 0 : whole.textsScored()));
        features = RouteTable.features(store, work, replays);
        features.addAll(List.of(
                events,
                new ScoringRoutes(whole, store.dataSets(), replays.places()),
                new ExplainRoutes(scoring),
                new PerspectiveRoutes(scoring, access),
                new IdentityRoutes(settings.oidc() != null),
                new AdminRoutes(store),
                new HealthRoutes(store.dataSets()),
                metrics));
        Provider provider = settings.oidc() == null ? null : new Provider(settings.oidc());
        if (provider != null) {
            features.add(new SignInRoutes(store, access, provider));
        }
        features.add(new SignOutRoutes(store, access.site(), provider));
        features.add(new OpenApi(features));
        try {
            javalin = Javalin.start(this::configure);
        } catch (RuntimeException e) {
            features.forEach(Feature::close);
            throw new TidewatchException("Cannot start the dashboard: " + e.getMessage(), e);
        }
        packer = new BlockPacker(store.hourBlocks());
    }

    /**
     * A personal server moves to any free port if its own is busy. One that others rely on fails instead.
     *
     * @param token the link's secret, unless the settings name another way in
     * @param scorer called when the first text is sent, and closed with the server
     */
    public static WebServer start(Store store, WebSettings settings, String token, Supplier<Scorer> scorer) {
        return start(store, null, ReplayDefaults.USUAL, settings, token, scorer, null);
    }

    /**
     * The same, with all that a server can have.
     *
     * @param work null for a server through which no work can be requested
     * @param slow the scorer with those added, for {@code /score} alone: an explanation would ask it a thousand times,
     *     and Perspective's answers have no place for them
     */
    public static WebServer start(
            Store store,
            @Nullable WorkQueue work,
            ReplayDefaults replays,
            WebSettings settings,
            String token,
            Supplier<Scorer> scorer,
            @Nullable Supplier<Scorer> slow) {
        return new WebServer(store, work, replays, settings, token, scorer, slow);
    }

    /** A personal server with no model. */
    public static WebServer start(Store store, int preferredPort, String token) {
        return start(store, WebSettings.DEFAULT.withPort(preferredPort), token, () -> Scorer.OFF);
    }

    /** The address of a data set's dashboard, with the generated token if that is the way in. */
    public String link(String dataSetId) {
        return origin() + "/?" + access.queryFor(dataSetId);
    }

    public String origin() {
        if (settings.url() != null) {
            return settings.url().toString();
        }
        String host = settings.address().matches("0\\.0\\.0\\.0|\\[?::]?") ? "127.0.0.1" : settings.address();
        return "http://%s:%s".formatted(host.matches("[^\\[]*:.*") ? "[" + host + "]" : host, port());
    }

    int port() {
        return javalin.port();
    }

    List<Route> routes() {
        return features.stream().flatMap(feature -> feature.routes().stream()).toList();
    }

    @Override
    public void close() {
        packer.close();
        features.forEach(Feature::close);
        javalin.stop();
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, 4);
        // Higher levels take longer than they save on any but a slow line.
        config.http.compressionStrategy = new CompressionStrategy(null, new Gzip(1));
        config.jetty.addConnector(this::connector);
        config.jetty.modifyServer(server -> server.setHandler(new EagerContentHandler(
                new EagerContentHandler.RetainedContentLoaderFactory(AWAITED_BYTES, -1, false))));
        config.jsonMapper(new JavalinJackson(ApiJson.MAPPER, false));
        config.routes.before(new BrowserGuard(settings)::check);
        config.routes.before("/", access::exchange);
        config.requestLogger.http((context, millis) -> {
            if (context.attribute(Route.class.getName()) instanceof Route route) {
                metrics.observe(route, context.statusCode(), millis / 1000.0);
            }
        });
        Assets.addTo(config);
        Errors.addTo(config);
        routes().forEach(route ->
                config.routes.addHttpHandler(route.method(), route.path(), context -> handle(context, route)));
    }

    private void handle(Context context, Route route) throws Exception {
        context.attribute(Route.class.getName(), route);
        context.header("Cache-Control", "no-store");
        access.admit(context, route);
        if (route.writes() || route.role() == null) {
            route.handler().handle(context);
            return;
        }
        reads.acquire();
        try {
            route.handler().handle(context);
        } finally {
            reads.release();
        }
    }

    private ServerConnector connector(Server server, HttpConfiguration http) {
        var connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(settings.address());
        connector.setPort(settings.port());
        connector.setAcceptQueueSize(1024);
        try {
            connector.open();
        } catch (IOException busy) {
            if (!settings.personal()) {
                throw new UncheckedIOException(
                        "port %s of %s is taken, or the address is not this computer's"
                                .formatted(settings.port(), settings.address()),
                        busy);
            }
            connector.setPort(0);
        }
        return connector;
    }
}
