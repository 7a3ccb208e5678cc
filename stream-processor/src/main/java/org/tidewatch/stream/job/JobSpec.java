package org.tidewatch.stream.job;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.count.RecurringIds;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Plan;
import org.tidewatch.scorer.ScorerSettings;

/**
 * Everything that one data set's job is given.
 *
 * @param plan the current one; a live job looks others up in the {@link PlanLog}
 * @param scoring null to count posts without scoring them
 * @param remote whether it runs on other hosts, each of which then scores on all of its own cores
 * @param themes whether it passes on what themes are found from
 * @param recurring the posts and owners that it keeps state for
 * @param sampled whether it is a replay that keeps a sample of its posts
 */
public record JobSpec(
        DataSet dataSet,
        KafkaAccess kafka,
        Plan plan,
        Schedule schedule,
        @Nullable ScorerSettings scoring,
        boolean remote,
        boolean themes,
        RecurringIds recurring,
        boolean sampled)
        implements Serializable {
    /** For inputs that are not known yet. */
    public JobSpec(
            DataSet dataSet,
            KafkaAccess kafka,
            Plan plan,
            Schedule schedule,
            @Nullable ScorerSettings scoring,
            boolean remote,
            boolean themes) {
        this(dataSet, kafka, plan, schedule, scoring, remote, themes, RecurringIds.ANY, false);
    }

    public JobSpec knowing(RecurringIds ids) {
        return new JobSpec(dataSet, kafka, plan, schedule, scoring, remote, themes, ids, sampled);
    }

    public JobSpec keepingSample(boolean kept) {
        return new JobSpec(dataSet, kafka, plan, schedule, scoring, remote, themes, recurring, kept);
    }

    /** Whether any of its posts may be checked for coordination. */
    boolean checksCoordination() {
        return !bounded() || sampled || themes;
    }

    /** As it applies on the host that calls this. */
    @Nullable
    ScorerSettings scoringHere() {
        return remote && scoring != null
                ? scoring.withThreads(Runtime.getRuntime().availableProcessors())
                : scoring;
    }

    Plans plans() {
        return new Plans(List.of(plan), () -> bounded() ? List.of() : new PlanLog(kafka, dataSet).read());
    }

    /** A bounded job keeps all its state, and publishes each row once, when its clock reaches the end. */
    boolean bounded() {
        return dataSet.kind() == DataSet.Kind.REPLAY;
    }
}
