package org.tidewatch.runtime.doctor;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Addresses;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Connectors;
import org.tidewatch.ingest.live.Connector;

/**
 * Tries all sources at once, so that the silent ones share one wait.
 *
 * @param running whether Tidewatch holds the state folder, and so perhaps the ports
 */
record SourceChecks(Settings settings, boolean offline, boolean running, Duration patience) {
    private static final Setting OFFLINE = new Setting("offline");

    void addTo(CheckRunner runner) throws InterruptedException {
        var checks = new LinkedHashMap<String, Callable<Finding>>();
        settings.sources().forEach((name, source) -> checks.put(name, () -> check(name, source)));
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            var results = threads.invokeAll(checks.values(), patience.toMillis(), TimeUnit.MILLISECONDS)
                    .iterator();
            for (String name : checks.keySet()) {
                Future<Finding> result = results.next();
                runner.check("source " + name, () -> findingOf(result));
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private Finding findingOf(Future<Finding> result) throws InterruptedException, ExecutionException {
        return result.isCancelled()
                ? Finding.failed("no answer in " + patience.toSeconds() + " s; check the address, firewall and proxy")
                : result.get();
    }

    private Finding check(String name, SourceSettings source) throws InterruptedException {
        if (source instanceof SourceSettings.Push push) {
            return checkPort(Connectors.of(name, push), push);
        }
        if (offline) {
            return Finding.warning("not tried; leave out " + OFFLINE + " to connect");
        }
        Connector connector = Connectors.of(name, source);
        connector.follow(settings.topics());
        connector.check();
        return Finding.ok("answers and allows reading");
    }

    private Finding checkPort(Connector connector, SourceSettings.Push push) throws InterruptedException {
        try {
            connector.check();
        } catch (TidewatchException e) {
            if (!running) {
                throw e;
            }
            return Finding.warning("unless the running Tidewatch holds the port: " + e.getMessage());
        }
        String free = "port " + push.port() + " on " + push.address() + " is free";
        return Addresses.isLoopback(push.address())
                ? Finding.ok(free)
                : Finding.warning(free + ", but its token would cross the network unencrypted; put a TLS proxy first");
    }
}
