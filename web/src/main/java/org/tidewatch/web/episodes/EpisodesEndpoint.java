package org.tidewatch.web.episodes;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.explain.BasedPeak;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.AlertStore;
import org.tidewatch.sink.alerts.Episodes;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Parameters;

/** Reads episodes. */
record EpisodesEndpoint(DataSets dataSets, AlertStore store) {
    private static final int MOST = 500;

    /** Stable, so that the latest stay first within a severity. */
    private static final Comparator<Episode> GRAVEST_FIRST = Comparator.<Episode, Boolean>comparing(
                    episode -> episode.state() == Episode.State.WITHDRAWN)
            .thenComparing(episode -> episode.assessment().severity(), Comparator.reverseOrder());

    enum Order {
        SEVERITY,
        LATEST
    }

    record Listing(String dataset, boolean synthetic, String zone, boolean truncated, List<EpisodeView> episodes) {}

    record Detail(
            String dataset,
            boolean synthetic,
            String zone,
            EpisodeView episode,
            List<BasedPeak> alerts,
            Explanation explanation,
            List<Triage.Event> history,
            List<Step> checklist) {}

    /** A step of the checklist for the episode's kind. The others are null until it is ticked. */
    record Step(
            String step, @Nullable Instant ticked, @Nullable String tickedBy) {
        static Step of(String step, Triage.@Nullable Event tick) {
            return tick == null ? new Step(step, null, null) : new Step(step, tick.time(), tick.actor());
        }
    }

    /** The episode that a request's path names, with its data set. */
    record NamedEpisode(StoredDataSet stored, Episode episode) {
        /** For the audit log. */
        String subject() {
            return "episode %s of %s".formatted(episode.id(), episode.dataSetId());
        }
    }

    void list(Context context) {
        var parameters = new Parameters(
                context, "dataset", "topic", "state", "status", "kind", "severity", "order", "from", "to");
        StoredDataSet stored = parameters.dataSet(dataSets);
        String id = stored.dataSet().id();
        Optional<Triage.Status> status = parameters.choice("status", Triage.Status.class);
        Set<Episode.State> states = chosenOrAll(parameters, "state", Episode.State.class);
        var filter = new Episodes.Filter(
                topicsIn(parameters, stored),
                states,
                chosenOrAll(parameters, "kind", EpisodeKind.class),
                chosenOrAll(parameters, "severity", Severity.class),
                daysIn(parameters, stored));
        Order order = parameters.choice("order", Order.class).orElse(Order.SEVERITY);
        Map<String, Triage.Standing> standings = standingsFor(context, id);
        // Only episodes that someone has touched have a status but "new", and those may be the oldest.
        int limit =
                status.isEmpty() || status.get() == Triage.Status.NEW ? MOST + 1 + standings.size() : Integer.MAX_VALUE;
        Function<Episode, Triage.Standing> standingOf =
                episode -> standings.getOrDefault(episode.id(), Triage.Standing.UNTOUCHED);
        List<Episode> found = store.episodes().latest(id, filter, limit).stream()
                .filter(episode -> status.isEmpty() || standingOf.apply(episode).status() == status.get())
                .toList();
        List<Episode> listed = new ArrayList<>(found.subList(0, Math.min(MOST, found.size())));
        if (order == Order.SEVERITY) {
            listed.sort(GRAVEST_FIRST);
        }
        var bases = store.alertBases().of(id, listed, episode -> List.of(Peak.subjectOf(episode)));
        context.json(new Listing(
                id,
                stored.synthetic(),
                stored.zone(),
                found.size() > MOST,
                listed.stream()
                        .map(episode -> EpisodeView.of(
                                episode, standingOf.apply(episode), bases.getOrDefault(episode.id(), Map.of())))
                        .toList()));
    }

    static List<String> topicsIn(Parameters parameters, StoredDataSet stored) {
        return parameters.choice("topic", stored.topics()).map(List::of).orElse(stored.topics());
    }

    static Span daysIn(Parameters parameters, StoredDataSet stored) {
        Calendar calendar = stored.calendar();
        return new Span(
                calendar.startOf(parameters.from().orElse(LocalDate.of(1, 1, 1))),
                calendar.startOf(
                        parameters.to().orElse(LocalDate.of(9999, 1, 1)).plusDays(1)));
    }

    private static <E extends Enum<E>> Set<E> chosenOrAll(Parameters parameters, String name, Class<E> type) {
        return parameters.choice(name, type).map(EnumSet::of).orElse(EnumSet.allOf(type));
    }

    void detail(Context context) {
        context.json(detailOf(find(context), context));
    }

    NamedEpisode find(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(dataSets);
        String id = context.pathParam("id");
        return Optional.of(id)
                .filter(given -> given.matches("\\w+"))
                .flatMap(given -> store.episodes().find(stored.dataSet().id(), given))
                .map(episode -> new NamedEpisode(stored, episode))
                .orElseThrow(
                        () -> new NotFoundResponse("There is no episode '" + id + "'. /api/v1/episodes lists them."));
    }

    Detail detailOf(NamedEpisode named, Context context) {
        Episode episode = named.episode();
        Triage triage = store.triage();
        Map<Episode.Member, Base> bases = store.alertBases()
                .of(episode.dataSetId(), List.of(episode), Episode::alerts)
                .getOrDefault(episode.id(), Map.of());
        // The demo's posts are invented, but what someone wrote about them is not.
        boolean guest = Caller.find(context).isEmpty();
        List<Triage.Event> history = guest ? List.of() : triage.history(episode.dataSetId(), episode.id());
        List<String> steps =
                guest ? List.of() : store.checklists().of(episode.assessment().kind());
        Map<String, Triage.Event> ticks = Triage.ticksIn(history);
        return new Detail(
                episode.dataSetId(),
                named.stored().synthetic(),
                named.stored().zone(),
                EpisodeView.of(
                        episode,
                        standingsFor(context, episode.dataSetId())
                                .getOrDefault(episode.id(), Triage.Standing.UNTOUCHED),
                        bases),
                episode.alerts().stream()
                        .map(member -> BasedPeak.of(member, bases))
                        .toList(),
                store.explanations().of(episode),
                history,
                steps.stream().map(step -> Step.of(step, ticks.get(step))).toList());
    }

    /** A guest is told nobody's name. */
    private Map<String, Triage.Standing> standingsFor(Context context, String dataSetId) {
        var standings = new HashMap<>(store.triage().standings(dataSetId));
        if (Caller.find(context).isEmpty()) {
            standings.replaceAll((episode, standing) -> standing.withoutNames());
        }
        return standings;
    }
}
