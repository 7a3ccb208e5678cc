package org.tidewatch.core.detect;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Grouping;
import org.tidewatch.core.alert.InventedCounts;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/**
 * The days of an invented country's regions, with their sum, and all posts. As in {@link Town}, each signal has a weekend
 * and log-normal noise by the day, half of which all regions share.
 */
final class Regions {
    static final SeriesVersion VERSION = new SeriesVersion("heat", "heat", "UTC", "", "", "", "", "");
    static final String COUNTRY = "US";
    static final List<String> CODES = Gazetteer.regionsOf(COUNTRY).subList(0, 50);

    private static final double NOISE = 0.12 / Math.sqrt(2);
    private static final double POSTS_WITH_NO_PLACE = 1_500;
    private static final double OTHER_TOPICS = 30_000;
    private static final List<String> SCORES = Watchlist.SIGNALS.stream()
            .filter(signal ->
                    !signal.equals(Measures.POSTS) && !Task.REPORTING.signals().contains(signal))
            .toList();

    private final Map<Slice, List<SignalRow>> rows = new LinkedHashMap<>();
    private final Random random;
    private final double[] shares;

    /**
     * @param sizes the usual posts a day, by the code of a place
     * @param rise how many times its usual posts a place has on a day
     */
    Regions(long seed, int days, Map<String, Double> sizes, ToDoubleBiFunction<String, Integer> rise) {
        random = new Random(new Random(seed).nextLong());
        shares = random.doubles(SCORES.size())
                .map(draw -> 0.002 * Math.pow(125, draw))
                .toArray();
        for (int day = 0; day < days; day++) {
            double traffic = (day % 7 > 4 ? 0.85 : 1.06) * Math.exp(0.1 * random.nextGaussian());
            double[] mood = IntStream.rangeClosed(0, SCORES.size())
                    .mapToDouble(unused -> random.nextGaussian())
                    .toArray();
            var tallies = new LinkedHashMap<Slice, Tally>();
            Tally whole = draw(POSTS_WITH_NO_PLACE * traffic, mood);
            tallies.put(Slice.ALL, whole);
            for (var place : sizes.entrySet()) {
                Tally own = draw(place.getValue() * traffic * rise.applyAsDouble(place.getKey(), day), mood);
                whole.add(own);
                Stream.of(place.getKey(), Gazetteer.countryOf(place.getKey()))
                        .distinct()
                        .forEach(code -> tallies.computeIfAbsent(
                                        Slice.ALL.with(Dimension.ORIGIN, code), unused -> Tally.zero())
                                .add(own));
            }
            long all = whole.counts()[0] + Town.poisson(random, OTHER_TOPICS * traffic);
            Bucket bucket = dayNumbered(day);
            tallies.forEach((slice, tally) -> {
                // The topic is all that a place posts about, which is the hardest case.
                long population = slice.placed() ? tally.counts()[0] : all;
                rows.computeIfAbsent(slice, unused -> new ArrayList<>())
                        .add(new SignalRow(
                                new SeriesKey(VERSION.id(), slice),
                                bucket,
                                1,
                                Stage.SEALED,
                                1,
                                tally,
                                new Amount(population, population, 0, 0)));
            });
        }
    }

    static Map<String, Double> fiftyOfThirty() {
        var sizes = new LinkedHashMap<String, Double>();
        CODES.forEach(code -> sizes.put(code, 30.0));
        return sizes;
    }

    static Bucket dayNumbered(int day) {
        return VERSION.calendar()
                .bucketOf(
                        Grain.DAY,
                        VERSION.calendar().startOf(LocalDate.of(2024, 1, 1).plusDays(day)));
    }

    /** The alerts of the chosen slices from a day on. Only those slices share the budget. */
    List<Episode.Member> alerts(int from, Predicate<Slice> watched) {
        List<Slice> slices = rows.keySet().stream().filter(watched).toList();
        var watchlist = new Watchlist();
        slices.forEach(slice -> rows.get(slice).forEach(watchlist::add));
        var alerts = new ArrayList<Episode.Member>();
        for (Slice slice : slices) {
            List<SignalRow> own =
                    slice.placed() ? PlaceVolume.against(rows.get(Slice.ALL), rows.get(slice)) : rows.get(slice);
            SpikeDetector.defaults(VERSION.zone())
                    .judge(own, dayNumbered(from).start(), Long.MAX_VALUE, watchlist)
                    .alerts()
                    .forEach(alert -> alerts.add(new Episode.Member(VERSION, slice, alert)));
        }
        return alerts;
    }

    List<Episode> episodes(int from) {
        return Grouping.episodesOf(
                "regions", PlaceSettings.NONE, alerts(from, slice -> true), new Rises(new InventedCounts()), 0);
    }

    private Tally draw(double usual, double[] mood) {
        long[] counts = new long[Measures.COUNT];
        counts[0] = Town.poisson(random, usual * Math.exp(NOISE * (mood[SCORES.size()] + random.nextGaussian())));
        for (int i = 0; i < SCORES.size() && counts[0] > 0; i++) {
            double share = shares[i] * Math.exp(NOISE * (mood[i] + random.nextGaussian()));
            counts[Measures.indexOf(SCORES.get(i))] = Math.min(counts[0], Town.poisson(random, counts[0] * share));
        }
        Task.PRIMARY.forEach(task -> counts[Measures.indexOf(task.id())] = counts[0]);
        return new Tally(counts, counts.clone(), new long[Measures.COUNT], new long[Measures.COUNT]);
    }
}
