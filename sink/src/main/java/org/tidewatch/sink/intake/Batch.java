package org.tidewatch.sink.intake;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SharedPosts;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.UnscoredPosts;

/**
 * Updates that are stored together or not at all.
 *
 * @param nextOffsets by Kafka topic, where to go on reading after this batch
 */
public record Batch(
        List<SignalUpdate> signals, List<AlertUpdate> alerts, List<Evidence> evidence, Map<String, Long> nextOffsets) {
    /** One with no evidence. */
    public Batch(List<SignalUpdate> signals, List<AlertUpdate> alerts, Map<String, Long> nextOffsets) {
        this(signals, alerts, List.of(), nextOffsets);
    }

    public <T extends Evidence> List<T> evidence(Class<T> kind) {
        return only(kind, evidence);
    }

    public List<Progress> progress() {
        return only(Progress.class, signals);
    }

    public List<UnscoredPosts> unscored() {
        return only(UnscoredPosts.class, signals);
    }

    public List<SharedPosts> shared() {
        return only(SharedPosts.class, signals);
    }

    public List<Handover> handovers() {
        return only(Handover.class, signals);
    }

    boolean endsSignals() {
        return progress().stream().anyMatch(progress -> progress.clock() == Progress.END);
    }

    /** The last of its marks, if it has any. */
    OptionalLong evidenceUntil() {
        return evidence(Evidence.Mark.class).stream()
                .mapToLong(Evidence.Mark::clock)
                .max();
    }

    public boolean endsAnything() {
        return endsSignals() || endsAlerts() || evidenceUntil().orElse(0) == Progress.END;
    }

    boolean endsAlerts() {
        return alerts.contains(new AlertUpdate.End());
    }

    private static <T> List<T> only(Class<T> type, List<?> updates) {
        return updates.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
