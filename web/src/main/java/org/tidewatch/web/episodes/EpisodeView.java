package org.tidewatch.web.episodes;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.explain.BasedPeak;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.web.http.Times;

/** An episode in a list. Detection sets its state, and the team sets its triage. */
record EpisodeView(
        String id,
        String topic,
        List<String> topics,
        String version,
        Episode.State state,
        EpisodeKind kind,
        String kindName,
        String evidence,
        Severity severity,
        String severityReason,
        String opened,
        @Nullable String closed,
        List<String> signals,
        List<Where> where,
        List<Where> places,
        BasedPeak peak,
        Triage.Standing triage) {

    static EpisodeView of(Episode episode, Triage.Standing triage, Map<Episode.Member, Base> bases) {
        Episode.Member subject = Peak.subjectOf(episode);
        Calendar calendar = episode.version().calendar();
        Assessment assessment = episode.assessment();
        return new EpisodeView(
                episode.id(),
                episode.topic(),
                episode.topics(),
                episode.version().id(),
                episode.state(),
                assessment.kind(),
                assessment.kind().label(),
                assessment.evidence(),
                assessment.severity(),
                assessment.reason(),
                Times.local(episode.opened(), calendar),
                Times.localOrNull(episode.closed(), calendar),
                episode.signals(),
                episode.where(),
                episode.alarmingPlaces(),
                BasedPeak.of(subject, bases),
                triage);
    }
}
