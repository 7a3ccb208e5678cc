package org.tidewatch.core.compare;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;

/**
 * Compares versions of a plan's topics with earlier ones. It is shown every held post, keeps those that it needs, and
 * then gives the handovers. Small topics are kept whole, and large ones share what is left of the sample.
 */
public final class Comparison implements Consumer<CountedPost> {
    /** Bounds the memory and the scoring. A long post counts as several. */
    public static final int MOST_POSTS = 100_000;

    private final Plan plan;
    private final Calendar calendar;
    private final int mostPosts;
    private final List<PairedSample> topics = new ArrayList<>();

    /** By the earlier version of {@code all}, the sample that tells how the denominator of {@code posts} changes. */
    private final Map<SeriesVersion, PairedSample> populations = new LinkedHashMap<>();

    private final List<PairedSample> samples = new ArrayList<>();
    private final Map<String, Integer> placeOfQuery = new HashMap<>();
    private final QueryMatcher matcher;
    /** Null unless a query asks for places. */
    private final @Nullable PlaceFinder finder;

    private int size;

    /** The later version of each succession is one of the plan's. */
    public Comparison(Plan plan, List<Succession> successions, int mostPosts) {
        this.plan = plan;
        this.calendar = new Calendar(ZoneId.of(plan.zone()));
        this.mostPosts = mostPosts;
        List<String> queries = successions.stream()
                .flatMap(one -> Stream.of(one.earlier().query(), one.later().query()))
                .filter(query -> !query.isEmpty())
                .distinct()
                .toList();
        queries.forEach(query -> placeOfQuery.put(query, placeOfQuery.size()));
        this.matcher =
                new QueryMatcher(queries.stream().map(Query::parse).toList(), WordRules.withId(plan.wordRules()));
        PlaceSettings places = plan.placeSettings();
        this.finder = places != null && matcher.asksForPlaces() ? new PlaceFinder(places) : null;
        for (Succession succession : successions) {
            var sample = new PairedSample(succession, plan);
            topics.add(sample);
            samples.add(sample);
            if (succession.earlier().topic().equals(SeriesVersion.ALL_TOPIC)) {
                populations.put(succession.earlier(), sample);
            }
        }
        for (Succession one : successions) {
            SeriesVersion earlier = one.earlier().population();
            if (!one.readAlike() && !populations.containsKey(earlier)) {
                var sample =
                        new PairedSample(new Succession(earlier, one.later().population(), one.hours()), plan);
                populations.put(earlier, sample);
                samples.add(sample);
            }
        }
    }

    @Override
    public void accept(CountedPost post) {
        Bucket arrival = calendar.bucketOf(Grain.HOUR, post.arrival());
        BitSet matching =
                matcher.matching(new Passage(post.text(), post.reading().language()), placesOf(post));
        // The topic `all` has no query.
        Predicate<String> matches = query -> query.isEmpty() || matching.get(requireNonNull(placeOfQuery.get(query)));
        for (PairedSample sample : samples) {
            size += sample.offer(post, arrival, matches) ? post.size() : 0;
        }
        while (size > mostPosts) {
            size -= Collections.max(samples, Comparator.comparingInt(PairedSample::size))
                    .thin();
        }
    }

    /**
     * A handover for each undivided slice of each succession whose versions overlap, and for the {@link DividedSlices}.
     *
     * @param reader gives the plan's reading of each post, in order. It is not asked where only a query has changed
     */
    public List<Handover> handovers(Function<List<CountedPost>, List<Reading>> reader) {
        List<PairedSample> overlapping =
                topics.stream().filter(PairedSample::overlaps).toList();
        var wanted = new HashSet<PairedSample>();
        for (PairedSample sample : overlapping) {
            if (!sample.readAlike()) {
                wanted.add(sample);
                wanted.add(populationOf(sample));
            }
        }
        Map<String, Reading> readings = read(wanted, reader);
        Map<PairedSample, Set<Slice>> divisions = DividedSlices.largestOf(overlapping, plan);
        Set<Slice> everyDivision =
                divisions.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
        var populationCounts = new HashMap<PairedSample, Map<Slice, Handover.Overlaps>>();
        var handovers = new ArrayList<Handover>();
        for (PairedSample sample : overlapping) {
            Map<Slice, Handover.Overlaps> population = sample.readAlike()
                    ? Map.of()
                    : populationCounts.computeIfAbsent(
                            populationOf(sample), all -> postsOf(all, everyDivision, readings));
            Succession succession = sample.succession();
            count(sample, divisions.getOrDefault(sample, Set.of()), readings)
                    .forEach((slice, counts) -> handovers.add(new Handover(
                            new SeriesKey(succession.later().id(), slice),
                            succession.earlier().id(),
                            sample.compared(),
                            measuresOf(succession, counts),
                            plan.hasPopulation(slice.source()) ? population.get(slice) : null)));
        }
        handovers.addAll(ofSplits(overlapping, handovers));
        return handovers;
    }

    /** Another gazetteer changes nothing in the groups of a split, so they take the handovers of their wholes. */
    private List<Handover> ofSplits(List<PairedSample> samples, List<Handover> ofWholes) {
        Set<List<String>> alike = samples.stream()
                .map(PairedSample::succession)
                .filter(Succession::countsAlike)
                .map(one -> List.of(one.earlier().id(), one.later().id()))
                .collect(Collectors.toSet());
        return ofWholes.stream()
                .filter(one ->
                        alike.contains(List.of(one.predecessor(), one.series().version()))
                                && !one.series().slice().divided()
                                && plan.dimensionsIn(one.series().slice()).contains(Dimension.SPLIT))
                .map(one -> one.in(one.series().slice().with(Dimension.SPLIT, Slice.EACH)))
                .toList();
    }

    /** As the plan would find them. The origin stays, since what it was found from is not kept. */
    private List<DimensionValue> placesOf(CountedPost post) {
        if (finder == null) {
            return List.of();
        }
        List<String> named = Dimension.PLACE.countedOf(
                Located.in(finder.namedIn(post.text(), post.reading().language())));
        return Stream.concat(
                        post.dimensions().stream().filter(value -> value.isIn(Dimension.ORIGIN)),
                        named.stream().map(code -> new DimensionValue(Dimension.PLACE.id(), code)))
                .toList();
    }

    private PairedSample populationOf(PairedSample sample) {
        return requireNonNull(populations.get(sample.succession().earlier().population()));
    }

    private static Map<String, Reading> read(
            Iterable<PairedSample> samples, Function<List<CountedPost>, List<Reading>> reader) {
        var posts = new TreeMap<String, CountedPost>();
        for (PairedSample sample : samples) {
            sample.members().stream()
                    .filter(PairedSample.Member::after)
                    .forEach(member -> posts.put(member.post().id(), member.post()));
        }
        var readings = new HashMap<String, Reading>();
        if (!posts.isEmpty()) {
            var read = reader.apply(List.copyOf(posts.values())).iterator();
            posts.keySet().forEach(id -> readings.put(id, read.next()));
        }
        return readings;
    }

    private Map<Slice, PairedCounts> count(PairedSample sample, Set<Slice> divided, Map<String, Reading> readings) {
        var bySlice = new LinkedHashMap<Slice, PairedCounts>();
        Stream.concat(plan.slices().stream(), divided.stream())
                .filter(slice -> sample.canTell(slice.source()))
                .forEach(slice -> bySlice.put(slice, new PairedCounts()));
        for (PairedSample.Member member : sample.members()) {
            CountedPost post = member.post();
            Reading earlier = post.reading();
            Reading later = sample.readAlike() ? earlier : readings.getOrDefault(post.id(), earlier);
            List<Slice> before = member.before() ? slicesOf(post, earlier) : List.of();
            List<Slice> after = member.after() ? slicesOf(post, later) : List.of();
            Bucket hour = calendar.bucketOf(Grain.HOUR, post.time());
            Stream.concat(before.stream(), after.stream()).distinct().forEach(slice -> {
                PairedCounts counts = bySlice.get(slice);
                if (counts != null) {
                    counts.add(
                            post, hour, before.contains(slice) ? earlier : null, after.contains(slice) ? later : null);
                }
            });
        }
        return bySlice;
    }

    private List<Slice> slicesOf(CountedPost post, Reading reading) {
        return plan.sources().containsKey(post.source())
                ? Stream.concat(plan.slicesOf(post.source(), reading.language()).stream(), DividedSlices.of(post, plan))
                        .toList()
                : List.of();
    }

    private Map<Slice, Handover.Overlaps> postsOf(
            PairedSample sample, Set<Slice> divided, Map<String, Reading> readings) {
        var posts = new HashMap<Slice, Handover.Overlaps>();
        count(sample, divided, readings)
                .forEach((slice, counts) ->
                        posts.put(slice, counts.overlaps(1, reading -> 1).get(0)));
        return posts;
    }

    /** A signal that one of the models lacks has no history to carry. */
    private Map<String, Handover.Overlaps> measuresOf(Succession succession, PairedCounts counts) {
        var measures = new TreeMap<String, Handover.Overlaps>();
        List<Handover.Overlaps> builtIn = counts.overlaps(Measures.COUNT, Reading::measures);
        for (String signal : succession.scoresTheSamePosts() ? Measures.SIGNALS : List.of(Measures.POSTS)) {
            if (Fingerprints.measures(succession.earlier().model(), signal)
                    && Fingerprints.measures(succession.later().model(), signal)) {
                for (String measure : List.of(signal, Measures.denominatorOf(signal))) {
                    measures.put(measure, builtIn.get(Measures.indexOf(measure)));
                }
            }
        }
        for (CustomTask task : succession.scoresTheSamePosts() ? plan.custom() : List.<CustomTask>of()) {
            List<Handover.Overlaps> own =
                    counts.overlaps(task.measures(), reading -> reading.custom().getOrDefault(task.version(), 0L));
            measures.put(Handover.keyOf(task, task.name()), own.get(0));
            task.signals().forEach(signal -> measures.put(Handover.keyOf(task, signal), own.get(task.placeOf(signal))));
        }
        return measures;
    }
}
