package org.tidewatch.core.work;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.delivery.Recipient;

/**
 * Counts files into a data set of their own.
 *
 * @param name null for one made from the first file and the time
 * @param scoring null to count posts and authors only
 * @param speed how many times faster than real time its days appear; null for as fast as they can
 * @param sampleDays how long a sample of its posts is kept as evidence; 0 to keep none
 * @param themes whether themes must be found. A replay that keeps a sample finds them anyway
 * @param reopen whether a finished data set of the same files and choices will do, in place of a new one
 * @param drill those for whom its episodes are put in the outbox. Whoever asks for that sends them
 */
public record ReplayRequest(
        @Nullable String name,
        List<PostFile> files,
        ReplayChoices choices,
        @Nullable ScoringChoices scoring,
        @Nullable Double speed,
        int sampleDays,
        boolean themes,
        boolean reopen,
        List<Recipient.Routing> drill)
        implements WorkRequest<ReplayResult> {
    public static final Setting NAME = new Setting("name");
    public static final Setting SPEED = new Setting("speed");
    public static final Setting SAMPLE_DAYS = new Setting("sample-days");
    public static final Setting SIGNAL = new Setting("signal");

    public ReplayRequest {
        requireSensible(speed, sampleDays);
        if (choices.cohortFile() != null
                && scoring != null
                && !scoring.signals().isEmpty()) {
            throw signalWithCohorts();
        }
    }

    /** For a caller that would check before it has all the rest. */
    public static void requireSensible(@Nullable Double speed, int sampleDays) {
        if (sampleDays < 0 || sampleDays > 365) {
            throw new InvalidRequest(SAMPLE_DAYS, SAMPLE_DAYS + " must be from 0 to 365");
        }
        if (speed != null && !(Double.isFinite(speed) && speed > 0)) {
            throw new InvalidRequest(SPEED, SPEED + " must be above 0; 86400 is a day each second");
        }
    }

    public static InvalidRequest signalWithCohorts() {
        return new InvalidRequest(
                SIGNAL, SIGNAL + " does not go with cohorts of users, as a signal may be about suicide");
    }

    @Override
    public Class<ReplayResult> resultType() {
        return ReplayResult.class;
    }

    @Override
    public String title() {
        return "Replay " + (name != null ? name : PostFile.titleOf(files));
    }

    @Override
    public List<PostFile> usesUp() {
        return files;
    }
}
