package org.tidewatch.sink;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeSize;
import org.tidewatch.core.alert.Grouping;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.alert.SeverityRule;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.detect.CarriedHistory;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.PlaceVolume;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.detect.Watchlist;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.series.Baselines;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;

/** Judges a data set's stored rows again, one series at a time, and stores nothing. */
public final class Backtest {
    private static final List<Grain> GRAINS = List.of(Grain.HOUR, Grain.DAY);

    private final Store store;
    private final StoredDataSet stored;
    private final String id;
    private final Span span;
    private final List<Slice> slices;

    /** Of the thousands of series of places, only these have a day with enough posts to be judged. */
    private final Set<SeriesKey> busyPlaces = new HashSet<>();

    private final long clock;
    private final Watchlist watchlist = new Watchlist();

    /** Judges the buckets that start within the span. Earlier ones are their history. */
    public Backtest(Store store, StoredDataSet stored, Span span) {
        this.store = store;
        this.stored = stored;
        this.id = stored.dataSet().id();
        this.span = span;
        this.slices = store.signals().slicesOf(id).stream()
                .filter(slice -> Watchlist.watches(slice, Grain.DAY))
                .toList();
        this.clock = store.collection().countedUntil(id).orElse(Long.MAX_VALUE);
        for (Grain grain : GRAINS) {
            store.signals()
                    .forEach(
                            id,
                            grain,
                            Baselines.withHistory(grain, span),
                            slice -> Watchlist.watches(slice, grain) && !slice.placed(),
                            row -> watchlist.add(row.row()));
        }
        store.signals().forEachStored(id, Grain.DAY, coverage -> {}, row -> {
            if (row.series().slice().placed()) {
                watchlist.add(row);
                if (SpikeDetector.mayAlert(row)) {
                    busyPlaces.add(row.series());
                }
            }
        });
    }

    /** The episodes that this setting would have raised, the earliest first. Their posts are not checked for copies or coordination. */
    public List<Episode> episodes(Method method, double falseAlarms) {
        var alerts = new ArrayList<Episode.Member>();
        for (SeriesVersion version : stored.versions()) {
            var detector = new SpikeDetector(
                    method, falseAlarms, version.zone(), stored.dataSet().kind() == DataSet.Kind.LIVE);
            for (Slice slice : slices) {
                if (slice.placed() && !busyPlaces.contains(new SeriesKey(version.id(), slice))) {
                    continue;
                }
                Ancestry ancestry = store.handovers().ancestryOf(id, new SeriesKey(version.id(), slice));
                for (Grain grain : GRAINS) {
                    List<SignalRow> rows = rowsOf(version.topic(), slice, grain);
                    var carried = CarriedHistory.of(ancestry, earlier -> only(earlier, rows));
                    detector.judge(only(ancestry.series(), rows), carried, span.from(), clock, watchlist)
                            .alerts()
                            .forEach(alert -> alerts.add(new Episode.Member(version, slice, alert)));
                }
            }
        }
        Rises rises = store.rises(id);
        PlaceSettings places = store.dataSets()
                .placesOf(id, stored.versions().get(stored.versions().size() - 1));
        var episodes = new ArrayList<Episode>();
        for (Episode episode : Grouping.episodesOf(id, places, alerts, rises, Math.min(span.to(), clock))) {
            episodes.add(episode.with(Assessment.of(episode, rises, null, sizesBefore(episode, episodes))));
        }
        episodes.sort(Comparator.comparingLong(Episode::opened));
        return episodes;
    }

    private static List<Double> sizesBefore(Episode episode, List<Episode> earlier) {
        Episode.Member peak = episode.peak();
        long from = SeverityRule.memoryStart(episode);
        return earlier.stream()
                .filter(other -> other.opened() >= from && other.opened() < episode.opened())
                .filter(other -> other.topic().equals(peak.version().topic())
                        && other.peak().alert().signal().equals(peak.alert().signal()))
                .map(other -> EpisodeSize.of(other).extra())
                .toList();
    }

    private List<SignalRow> rowsOf(String topic, Slice slice, Grain grain) {
        if (!Watchlist.watches(slice, grain)) {
            return List.of();
        }
        List<SignalRow> rows = store.signals().of(id, topic, slice, grain, Baselines.withHistory(grain, span)).stream()
                .map(StoredRow::row)
                .toList();
        return slice.placed() ? PlaceVolume.against(rowsOf(topic, slice.undivided(), grain), rows) : rows;
    }

    private static List<SignalRow> only(SeriesKey series, List<SignalRow> rows) {
        return rows.stream().filter(row -> row.series().equals(series)).toList();
    }
}
