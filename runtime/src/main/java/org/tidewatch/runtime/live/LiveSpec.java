package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.ingest.live.CollectionClock;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.runtime.pipeline.Recipe;

/**
 * What a live run is given.
 *
 * @param connectors by the name of their source
 * @param topics gives the settings file's topics as they are now, or throws to say why it cannot; null to leave the
 *     store's topics alone
 * @param maxLag how far scoring may fall behind before an alarm
 * @param upkeep the pause between rounds of the chores that are not urgent, such as retention
 * @param notices lines for the operator
 * @param delivery null to send nothing, and leave what is queued for the next run
 */
public record LiveSpec(
        Recipe recipe,
        Map<String, Connector> connectors,
        @Nullable Supplier<Map<String, String>> topics,
        Duration maxLag,
        double rejectShare,
        boolean record,
        CollectionClock clock,
        Duration upkeep,
        Consumer<String> notices,
        @Nullable DeliverySettings delivery) {
    public static final Duration USUAL_UPKEEP = Duration.ofSeconds(15);
}
