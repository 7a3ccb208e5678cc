package org.tidewatch.ingest.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.time.Span;

/** What one source has said since the last beat, and how well it has been doing. */
final class SourceState {
    /** Recent inputs weigh more, by this half-life. */
    private static final double HALF_LIFE = (double) Duration.ofMinutes(2).toMillis();
    /** A share of fewer means little. */
    private static final int LEAST_REJECTS = 10;

    final List<Span> covered = new ArrayList<>();

    @Nullable
    String cursor;

    final Map<Kind, String> causes = new EnumMap<>(Kind.class);

    private double inputs;
    private double rejects;
    private String lastRejectCause = "";
    private long weighedAt;

    void accepted() {
        inputs++;
    }

    void rejected(String cause) {
        inputs++;
        rejects++;
        lastRejectCause = cause;
    }

    List<CollectionAlarm> alarms(String source, long clock, double rejectShare) {
        var alarms = new ArrayList<CollectionAlarm>();
        causes.forEach((kind, cause) -> alarms.add(new CollectionAlarm(kind, source, cause)));
        if (rejects >= LEAST_REJECTS && rejects > rejectShare * inputs) {
            String cause = String.format(
                    Locale.ROOT,
                    "%.0f%% of about %,.0f recent inputs cannot be read; the latest: %s",
                    100 * rejects / inputs,
                    inputs,
                    lastRejectCause);
            alarms.add(new CollectionAlarm(Kind.REJECTS, source, cause));
        }
        double decay = weighedAt == 0 ? 1 : Math.pow(0.5, (clock - weighedAt) / HALF_LIFE);
        inputs *= decay;
        rejects *= decay;
        weighedAt = clock;
        return alarms;
    }
}
