package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.topic.WordRules;

/**
 * How to count. Ingest stamps each post with a plan's id, so that a recovery counts the post the same way.
 *
 * @param topics queries by name, without {@code all}
 * @param model the scorer's fingerprint
 * @param languages those that get series of their own. An archive's are not known yet, and its ticks name them
 * @param custom no part of a series' version, so the built-in signals keep their history whatever becomes of these
 * @param identifier as in {@link SeriesVersion}, like {@code wordRules}
 * @param dimensions by source, the open dimensions that divide its series. A replay's ticks name its split instead
 * @param places null if none are found
 * @param sample null if every post is scored
 */
public record Plan(
        Map<String, String> topics,
        String zone,
        String model,
        Map<String, Reach> sources,
        List<String> languages,
        List<CustomTask> custom,
        String identifier,
        String wordRules,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<Dimension>> dimensions,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Places places,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ScoringSample sample)
        implements Serializable {
    /**
     * How places are found.
     *
     * @param gazetteer the {@link PlaceFinder#fingerprint}
     */
    public record Places(String gazetteer, PlaceSettings settings) implements Serializable {}

    /** The one source of a replay and of the demo. */
    public static final String SOLE_SOURCE = "posts";

    public Plan {
        topics = new TreeMap<>(topics);
        sources = new TreeMap<>(sources);
        languages = languages.stream().distinct().sorted().toList();
        custom = custom.stream().sorted(Comparator.comparing(CustomTask::name)).toList();
        // What release 0.1.0 saved has none.
        identifier = Objects.requireNonNullElse(identifier, "");
        wordRules = Objects.requireNonNullElse(wordRules, "");
        dimensions = new TreeMap<>(Objects.requireNonNullElse(dimensions, Map.of()));
        CustomTask.requireCountable(
                custom.size(),
                custom.stream().mapToInt(task -> task.labels().size()).sum());
    }

    public Plan(
            Map<String, String> topics, String zone, String model, Map<String, Reach> sources, List<String> languages) {
        this(topics, zone, model, sources, languages, List.of(), "", "", Map.of(), null, null);
    }

    /** A plan for one whole source, with no split by language. */
    public Plan(Map<String, String> topics, String zone, String model) {
        this(topics, zone, model, Map.of(SOLE_SOURCE, Reach.WHOLE), List.of());
    }

    public String id() {
        return Digests.shortId(
                versions().stream().map(SeriesVersion::id).toList().toString(),
                sources + (dimensions.isEmpty() ? "" : dimensions.toString()),
                languages
                        + custom.stream()
                                .map(task -> task.version() + task.quiet() + task.description())
                                .collect(Collectors.joining()));
    }

    public Plan scoredBy(String newModel, List<CustomTask> newCustom) {
        return new Plan(
                topics,
                zone,
                newModel,
                sources,
                languages,
                newCustom,
                identifier,
                wordRules,
                dimensions,
                places,
                sample);
    }

    public Plan withTopics(Map<String, String> newTopics) {
        return new Plan(
                newTopics, zone, model, sources, languages, custom, identifier, wordRules, dimensions, places, sample);
    }

    public Plan identifiedBy(String newIdentifier) {
        return new Plan(
                topics, zone, model, sources, languages, custom, newIdentifier, wordRules, dimensions, places, sample);
    }

    public Plan withWordRules(WordRules rules) {
        return new Plan(
                topics, zone, model, sources, languages, custom, identifier, rules.id(), dimensions, places, sample);
    }

    public Plan sampling(@Nullable ScoringSample other) {
        return new Plan(
                topics, zone, model, sources, languages, custom, identifier, wordRules, dimensions, places, other);
    }

    /** With each post given its places by the present gazetteer, or by none. That alone divides no series. */
    public Plan findingPlaces(@Nullable PlaceSettings settings) {
        Places found = settings == null ? null : new Places(new PlaceFinder(settings).fingerprint(), settings);
        return new Plan(
                topics, zone, model, sources, languages, custom, identifier, wordRules, dimensions, found, sample);
    }

    /** With the series of every source also divided by named place and by origin, if those are found. */
    public Plan dividingByPlaces() {
        Plan plan = this;
        for (String source : places == null ? Set.<String>of() : sources.keySet()) {
            for (Dimension dimension : Dimension.OF_PLACES) {
                plan = plan.dividing(source, dimension);
            }
        }
        return plan;
    }

    /** Empty if no places are found. */
    public String gazetteer() {
        return places == null ? "" : places.gazetteer();
    }

    /** Null if no places are found. */
    public @Nullable PlaceSettings placeSettings() {
        return places == null ? null : places.settings();
    }

    /** With the series of one source also divided by an open dimension. */
    public Plan dividing(String source, Dimension dimension) {
        var all = new TreeMap<>(dimensions);
        all.put(
                source,
                Stream.concat(dimensionsOf(source).stream(), Stream.of(dimension))
                        .distinct()
                        .sorted()
                        .toList());
        return new Plan(topics, zone, model, sources, languages, custom, identifier, wordRules, all, places, sample);
    }

    /** Whether the dimension divides any source. */
    public boolean divides(Dimension dimension) {
        return dimensions.values().stream().anyMatch(kinds -> kinds.contains(dimension));
    }

    public List<Dimension> dimensionsOf(String source) {
        return dimensions.getOrDefault(source, List.of());
    }

    /** Those of a slice's source. The sum of the whole sources has the ones that all of them have. */
    public List<Dimension> dimensionsIn(Slice slice) {
        if (dimensions.isEmpty() || !slice.source().equals(Slice.ANY)) {
            return dimensionsOf(slice.source());
        }
        List<String> summed = wholeSources();
        return Dimension.OPEN.stream()
                .filter(kind -> !summed.isEmpty()
                        && summed.stream()
                                .allMatch(source -> dimensionsOf(source).contains(kind)))
                .toList();
    }

    /** The patterns of the slices that divide one. Open dimensions are not crossed with each other. */
    public List<Slice> patternsOf(Slice whole) {
        return dimensionsIn(whole).stream()
                .map(kind -> whole.with(kind, Slice.EACH))
                .toList();
    }

    /** Whether a slice has series. Those of a replay's split and languages are not known here. */
    public boolean counts(Slice slice) {
        var whole = new Slice(slice.source(), slice.language(), Slice.ANY);
        return slices().contains(whole)
                && (!slice.divided() || patternsOf(whole).contains(slice.pattern()));
    }

    /** Whether languages are found from the text. If not, each post keeps the one that it declares. */
    public boolean findsLanguages() {
        return !identifier.isEmpty();
    }

    /** The built-in signals, and then the custom ones of any of the plans. */
    public static List<String> signalsOf(List<Plan> plans) {
        Stream<String> custom =
                plans.stream().flatMap(plan -> plan.custom().stream()).flatMap(task -> task.signals().stream());
        return Stream.concat(Measures.SIGNALS.stream(), custom).distinct().toList();
    }

    public List<String> customVersions() {
        return custom.stream().map(CustomTask::version).toList();
    }

    /** One for each topic, with {@code all} first. */
    public List<SeriesVersion> versions() {
        String summed = String.join(",", wholeSources());
        String gazetteer = gazetteer();
        var versions = new ArrayList<>(List.of(
                new SeriesVersion(SeriesVersion.ALL_TOPIC, "", zone, model, summed, identifier, wordRules, gazetteer)));
        topics.forEach((name, query) ->
                versions.add(new SeriesVersion(name, query, zone, model, summed, identifier, wordRules, gazetteer)));
        versions.replaceAll(version -> version.withSample(sample));
        return versions;
    }

    /**
     * Only these are added up: a source that is filtered upstream would pass for its whole platform. Timelines lack
     * replies, so they are added only to each other, in a plan with no whole source.
     */
    public List<String> wholeSources() {
        Reach summed = summedReach();
        return sources.keySet().stream()
                .filter(name -> sources.get(name) == summed)
                .toList();
    }

    /** Whether the posts of a slice with this source are the denominator of its topics. */
    public boolean hasPopulation(String source) {
        return source.equals(Slice.ANY)
                || sources.getOrDefault(source, Reach.FILTERED).isPopulation();
    }

    /** The reach of the sources that are added up. */
    public Reach summedReach() {
        return sources.containsValue(Reach.TIMELINE) && !sources.containsValue(Reach.WHOLE)
                ? Reach.TIMELINE
                : Reach.WHOLE;
    }

    /** Every slice that has series and is not divided. */
    public List<Slice> slices() {
        return sources.keySet().stream()
                .flatMap(source -> slicesOf(source).stream())
                .distinct()
                .toList();
    }

    /** Every slice that a source's posts may count toward. */
    public List<Slice> slicesOf(String source) {
        return slicesIn(source, languages);
    }

    /** The slices of one post. */
    public List<Slice> slicesOf(String source, @Nullable String language) {
        return slicesIn(source, language != null && languages.contains(language) ? List.of(language) : List.of());
    }

    /** The slices of a source in every language together, and in each of these. */
    public List<Slice> slicesIn(String source, List<String> inLanguages) {
        List<String> parts = sources.get(source) != summedReach()
                ? List.of(source)
                : sources.size() == 1 ? List.of(Slice.ANY) : List.of(Slice.ANY, source);
        var slices = new ArrayList<Slice>();
        for (String part : parts) {
            slices.add(new Slice(part, Slice.ANY, Slice.ANY));
            inLanguages.forEach(language -> slices.add(new Slice(part, language, Slice.ANY)));
        }
        return slices;
    }
}
