package org.tidewatch.core.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.topic.TopicPack;

/** Reads and checks the YAML settings file. */
public final class SettingsFile {
    /** X wants deletions followed within a day, and its stream reports none. Kafka may keep text an hour longer. */
    private static final Schedule WITH_X =
            new Schedule(Schedule.DEFAULT.lateness(), Duration.ofHours(23), Duration.ZERO);

    private SettingsFile() {}

    /**
     * Reads the file and the secrets of the selected sources, and opens no connection.
     *
     * @param file null for the defaults
     * @param sourceNames each a source in the file, or else a type to use with its defaults; none for all in the file
     * @throws TidewatchException with every problem on a line of its own, as {@code file:line: cause}
     */
    public static Settings load(@Nullable Path file, List<String> sourceNames, Map<String, String> environment) {
        return load(file, sourceNames, List.of(), List.of(), environment);
    }

    /** With more signal files and packs than those that it lists. */
    public static Settings load(
            @Nullable Path file,
            List<String> sourceNames,
            List<Path> signalFiles,
            List<TopicPack> packs,
            Map<String, String> environment) {
        var problems = new Problems(file);
        Settings settings = Section.read(new Document(file, problems).root(), keys -> {
            Value sources = keys.get("sources");
            Map<String, Value> topics = Section.entriesOf(keys.get("topics"));
            Map<String, String> queries = Topics.withPacks(Topics.queriesOf(topics), keys.get("packs"), packs);
            var signals = new ArrayList<>(SignalChoice.read(keys.get("signals"), queries));
            signalFiles.forEach(more -> signals.add(new SignalChoice(more, null)));
            PlaceSettings places = PlaceReader.read(keys.get("places"));
            var history = new TreeMap<String, SourceHistory>();
            Map<String, SourceSettings> running = Sources.select(
                    sources, sourceNames, environment, topics.isEmpty() && queries.isEmpty() ? null : queries, history);
            boolean withX = running.values().stream().anyMatch(SourceSettings.X.class::isInstance);
            return new Settings(
                    running,
                    history,
                    queries,
                    keys.get("zone").as(Places::zone).orElse(ZoneId.of("UTC")),
                    keys.get("languages").each(Places::language),
                    places,
                    Section.read(
                            keys.get("themes"),
                            section -> section.get("enabled").flag().orElse(true)),
                    Section.read(keys.get("models"), section -> models(section, queries, signals)),
                    Section.read(
                            keys.get("retention"), section -> retention(section, withX ? WITH_X : Schedule.DEFAULT)),
                    Section.read(keys.get("alerts"), SettingsFile::alerts),
                    DeliveryReader.read(keys.get("delivery"), !signals.isEmpty(), places, environment),
                    cluster(keys.get("cluster"), environment),
                    WebReader.read(keys.get("web"), environment));
        });
        problems.requireNone();
        return settings;
    }

    /** Reads the {@code cluster} section alone, for a command that needs nothing else of the file. */
    public static ClusterSettings loadCluster(@Nullable Path file, Map<String, String> environment) {
        return loadOnly("cluster", file, section -> cluster(section, environment));
    }

    /** The same for {@code web}. */
    public static WebSettings loadWeb(@Nullable Path file, Map<String, String> environment) {
        return loadOnly("web", file, section -> WebReader.read(section, environment));
    }

    /** The same for {@code topics} and {@code packs}: queries by name. */
    public static Map<String, String> loadTopics(@Nullable Path file) {
        Map<String, String> own = loadOnly("topics", file, section -> Topics.queriesOf(Section.entriesOf(section)));
        return loadOnly("packs", file, section -> Topics.withPacks(own, section, List.of()));
    }

    /** The same for {@code places}; null if they are turned off. */
    public static @Nullable PlaceSettings loadPlaces(@Nullable Path file) {
        return loadOnly("places", file, section -> Optional.ofNullable(PlaceReader.read(section)))
                .orElse(null);
    }

    /** Those of these sections that the file has. */
    public static List<String> sectionsAmong(@Nullable Path file, List<String> sections) {
        Map<String, Value> present = Section.entriesOf(new Document(file, new Problems(file)).root());
        return sections.stream()
                .filter(key -> present.containsKey(key) && !present.get(key).isAbsent())
                .toList();
    }

    private static <T> T loadOnly(String key, @Nullable Path file, Function<Value, T> reader) {
        var problems = new Problems(file);
        T section = Section.read(new Document(file, problems).root(), keys -> {
            // These two are spelt alike, and neither is a slip for the other.
            List.of("packs", "places").forEach(keys::get);
            keys.acceptAllButMisspellingsOf(key);
            return reader.apply(keys.get(key));
        });
        problems.requireNone();
        return section;
    }

    private static ClusterSettings cluster(Value section, Map<String, String> environment) {
        return Section.read(section, new ClusterReader(new Secrets(environment, true))::read);
    }

    private static Settings.Models models(Section keys, Map<String, String> topics, List<SignalChoice> signals) {
        Value precisionKey = keys.get("precision");
        String precision =
                precisionKey.oneOf(List.of("auto", "int8", "fp16", "fp32")).orElse("auto");
        String device = keys.get("device").oneOf(List.of("auto", "cpu", "cuda")).orElse("cpu");
        if (device.equals("cuda") && precision.equals("int8")) {
            precisionKey.refuse("int8 runs only on a CPU; on cuda use auto, fp16 or fp32");
        }
        int threads =
                keys.get("threads").integer(1, 1024).orElse(Runtime.getRuntime().availableProcessors());
        Value seedKey = keys.get("sample_seed");
        long seed =
                seedKey.integer(0, Integer.MAX_VALUE).map(Integer::longValue).orElse(ScoringSample.USUAL_SEED);
        Value sampleKey = keys.get("sample");
        if (sampleKey.isAbsent() && !seedKey.isAbsent()) {
            seedKey.refuse("this needs 'sample'");
        }
        ScoringSample sample = sampleKey
                .as(ScoringSample::rateOf)
                .map(rate -> new ScoringSample(rate, seed))
                .orElse(null);
        return new Settings.Models(
                ModelChoices.read(keys, topics), precision, device, threads, List.copyOf(signals), sample);
    }

    private static Settings.Retention retention(Section keys, Schedule usual) {
        return new Settings.Retention(
                keys.get("text").duration("1h", "30d").orElse(usual.textLife()),
                keys.get("lateness").duration("1h", "7d").orElse(usual.lateness()),
                keys.get("labelling").duration("0d", "7d").orElse(usual.labellingTime()));
    }

    private static Settings.Alerts alerts(Section keys) {
        return new Settings.Alerts(
                keys.get("method").oneOf(Method.ids()).flatMap(Method::named).orElse(Method.ADAPTIVE),
                keys.get("false_alarms_per_month")
                        .number(SpikeDetector.FEWEST_FALSE_ALARMS, SpikeDetector.MOST_FALSE_ALARMS)
                        .orElse(SpikeDetector.DEFAULT_FALSE_ALARMS),
                keys.get("lag").duration("1s", "1d").orElse(Duration.ofMinutes(5)),
                keys.get("reject_share").number(0, 1).orElse(0.05));
    }
}
