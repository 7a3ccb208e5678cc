package org.tidewatch.app.cli.replay;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.runtime.Resources;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.live.Outbox;
import picocli.CommandLine.Option;

/** Lets a replay tell the recipients, which it otherwise never does. */
final class DrillOption {
    @Option(
            names = "--notify",
            paramLabel = "FILE",
            description = "Sends the episodes, marked as a drill, to the recipients of a settings file.")
    private @Nullable Path file;

    DeliverySettings load() {
        if (file == null) {
            return DeliverySettings.NONE;
        }
        // Naming the source that has no secret spares the user those of the others.
        DeliverySettings delivery =
                SettingsFile.load(file, List.of("bluesky"), System.getenv()).delivery();
        if (delivery.recipients().isEmpty()) {
            throw new TidewatchException(file + " has no recipients under 'delivery'. See docs/alerts.md.");
        }
        return delivery;
    }

    /** Waits until each recipient has all of its messages or is in trouble, and fails unless all arrived. */
    void awaitDelivery(Store store, String dataSetId, PrintWriter err) {
        if (file == null) {
            return;
        }
        while (store.deliveries().recipients(dataSetId).stream()
                .anyMatch(recipient -> recipient.pending() > 0 && recipient.trouble() == null)) {
            Resources.pause(Duration.ofMillis(200));
        }
        var messages = store.deliveries().latest(dataSetId, null, null, Integer.MAX_VALUE);
        long delivered = messages.stream()
                .filter(message -> message.state() == Outbox.State.DELIVERED)
                .count();
        String tally = "Drill messages delivered: " + delivered + " of " + messages.size() + ".";
        if (delivered < messages.size()) {
            throw new TidewatchException(tally
                    + store.deliveries().trouble(dataSetId).map(" "::concat).orElse(""));
        }
        err.println(tally);
    }
}
