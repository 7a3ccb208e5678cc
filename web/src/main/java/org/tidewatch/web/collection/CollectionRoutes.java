package org.tidewatch.web.collection;

import static org.tidewatch.core.access.Role.VIEWER;
import static org.tidewatch.web.http.Times.local;
import static org.tidewatch.web.http.Times.localOrNull;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.live.CollectionLog.Clocks;
import org.tidewatch.sink.live.CollectionLog.StoredAlarm;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** {@code GET /collection}: whether a live data set's numbers can be trusted right now. */
public final class CollectionRoutes implements Feature {
    /** Collection ticks more than once a second, even while every source is down. */
    private static final long LONGEST_SILENCE = Duration.ofSeconds(30).toMillis();

    private static final int ALARMS = 50;
    private static final int REJECTS = 10;

    record Response(
            String dataset,
            String zone,
            boolean running,
            @Nullable String lastTick,
            @Nullable Long lagSeconds,
            List<Source> sources,
            List<Alarm> alarms,
            List<Reject> rejects) {}

    record Source(
            String name,
            Reach reach,
            SourceHealth.State state,
            @Nullable String cause,
            @Nullable String coveredUntil,
            @Nullable Long secondsBehind) {}

    record Alarm(
            CollectionAlarm.Kind kind,
            @Nullable String source,
            String cause,
            String opened,
            @Nullable String closed) {}

    record Reject(String source, String arrival, String cause, String shape) {}

    private final SeriesStore store;

    public CollectionRoutes(SeriesStore store) {
        this.store = store;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/api/v1/collection", VIEWER, this::show).openForDemo());
    }

    private void show(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store.dataSets());
        String id = stored.dataSet().id();
        if (stored.dataSet().kind() != DataSet.Kind.LIVE) {
            throw new BadRequestResponse("Only a live data set is collected, and '" + id + "' is not one.");
        }
        Calendar calendar = stored.calendar();
        Optional<Clocks> clocks = store.collection().clocksOf(id);
        long now = System.currentTimeMillis();
        Optional<Long> freshTick = clocks.map(Clocks::collected).filter(tick -> now - tick <= LONGEST_SILENCE);
        List<StoredAlarm> alarms = store.collection().alarmsOf(id, ALARMS);
        context.json(new Response(
                id,
                stored.zone(),
                freshTick.isPresent(),
                clocks.map(both -> local(both.collected(), calendar)).orElse(null),
                clocks.map(both -> secondsBetween(both.counted(), both.collected()))
                        .orElse(null),
                sources(stored, alarms, freshTick, now),
                alarms.stream().map(alarm -> describe(alarm, calendar)).toList(),
                store.collection().rejectsOf(id, REJECTS).stream()
                        .map(kept ->
                                new Reject(kept.source(), local(kept.arrival(), calendar), kept.cause(), kept.shape()))
                        .toList()));
    }

    private List<Source> sources(StoredDataSet stored, List<StoredAlarm> alarms, Optional<Long> freshTick, long now) {
        Map<String, Long> covered =
                store.collection().coveredUntil(stored.dataSet().id());
        List<CollectionAlarm> open = alarms.stream()
                .filter(alarm -> alarm.closed() == null)
                .map(StoredAlarm::alarm)
                .toList();
        var sources = new ArrayList<Source>();
        new Catalog(store, stored).current().sources().forEach((name, reach) -> {
            Long until = covered.get(name);
            SourceHealth health = freshTick
                    .map(tick -> SourceHealth.of(name, until, tick, open))
                    .orElse(SourceHealth.STOPPED);
            sources.add(new Source(
                    name,
                    reach,
                    health.state(),
                    health.cause(),
                    localOrNull(until, stored.calendar()),
                    until == null ? null : secondsBetween(until, now)));
        });
        return sources;
    }

    private static Alarm describe(StoredAlarm stored, Calendar calendar) {
        CollectionAlarm alarm = stored.alarm();
        return new Alarm(
                alarm.kind(),
                alarm.source().isEmpty() ? null : alarm.source(),
                alarm.cause(),
                local(stored.opened(), calendar),
                localOrNull(stored.closed(), calendar));
    }

    /** Never negative, though a source's clock may run ahead of ours. */
    private static long secondsBetween(long earlier, long later) {
        return Math.max(0, later - earlier) / 1000;
    }
}
