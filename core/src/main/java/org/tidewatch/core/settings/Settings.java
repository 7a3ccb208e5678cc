package org.tidewatch.core.settings;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;

/**
 * Everything that the settings file says, with defaults filled in.
 *
 * @param sources by name
 * @param history by source
 * @param topics queries by name, without {@code all}
 * @param languages those that get series of their own
 * @param places null if none are to be found
 * @param themes whether they are found
 */
public record Settings(
        Map<String, SourceSettings> sources,
        Map<String, SourceHistory> history,
        Map<String, String> topics,
        ZoneId zone,
        List<String> languages,
        @Nullable PlaceSettings places,
        boolean themes,
        Models models,
        Retention retention,
        Alerts alerts,
        DeliverySettings delivery,
        ClusterSettings cluster,
        WebSettings web) {

    /**
     * What to score with.
     *
     * @param choices replace the bundled model, task by task
     * @param precision auto, int8, fp16 or fp32
     * @param device auto, cpu or cuda
     * @param signals the user's own
     * @param sample null to score every post
     */
    public record Models(
            Map<Task, List<ModelChoice>> choices,
            String precision,
            String device,
            int threads,
            List<SignalChoice> signals,
            @Nullable ScoringSample sample) {}

    /**
     * How long things are kept.
     *
     * @param text of masked text and kept rejects
     * @param lateness how long after its own time a post is still counted
     * @param labelling how much longer a sample to be labelled holds text
     */
    public record Retention(Duration text, Duration lateness, Duration labelling) {}

    /**
     * When to raise an alarm.
     *
     * @param method what judges days
     * @param falseAlarms how many a month all series together may raise when nothing is going on
     * @param lag how far scoring may fall behind
     * @param rejectShare of a source's recent inputs that may be unreadable
     */
    public record Alerts(Method method, double falseAlarms, Duration lag, double rejectShare) {}
}
