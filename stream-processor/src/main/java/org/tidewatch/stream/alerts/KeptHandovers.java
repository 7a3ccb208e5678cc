package org.tidewatch.stream.alerts;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Records;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.SeriesKey;

/**
 * The handovers that detection has been sent. They share the store of {@link History}: a further store would need a
 * changelog, which Streams does not make for a detector that takes its predecessor's place.
 */
final class KeptHandovers {
    /** The key of a row begins with D or H. */
    private static final String PREFIX = "T";

    private final KeyValueStore<String, byte[]> store;
    private @Nullable Boolean onTrial;

    KeptHandovers(KeyValueStore<String, byte[]> store) {
        this.store = store;
    }

    void put(Handover handover) {
        store.put(keyOf(handover), Records.write(handover));
        onTrial = null;
    }

    /** Whether a series rests on an archive that is not yet known to fit. */
    boolean anyOnTrial() {
        if (onTrial == null) {
            onTrial = startingWith(PREFIX).stream().anyMatch(Handover::isOnTrial);
        }
        return onTrial;
    }

    List<Handover> to(SeriesKey series) {
        return startingWith(prefixOf(series));
    }

    /** Drops those whose earlier version has no days left from this time on. */
    void forget(long before) {
        for (Handover handover : startingWith(PREFIX)) {
            if (handover.compared().to() < before) {
                store.delete(keyOf(handover));
            }
        }
    }

    private List<Handover> startingWith(String prefix) {
        var found = new ArrayList<Handover>();
        try (var entries = store.range(prefix, prefix + Character.MAX_VALUE)) {
            entries.forEachRemaining(entry -> found.add(Records.read(entry.value, Handover.class)));
        }
        return found;
    }

    private static String keyOf(Handover handover) {
        return prefixOf(handover.series()) + handover.predecessor();
    }

    private static String prefixOf(SeriesKey series) {
        return PREFIX + History.nameOf(series) + History.SEPARATOR;
    }
}
