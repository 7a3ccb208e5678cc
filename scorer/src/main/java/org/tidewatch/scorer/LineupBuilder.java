package org.tidewatch.scorer;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.topic.Query;
import org.tidewatch.scorer.Route.Reading;
import org.tidewatch.scorer.catalogue.Catalogue;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.model.Head;
import org.tidewatch.scorer.text.Preprocessing;

/** Turns the user's choices into a {@link Lineup}. Every name and label is checked before anything slow is measured. */
final class LineupBuilder {
    private final ScorerSettings settings;
    private final Surroundings surroundings;
    private final Fitting fitting;
    private final Map<String, Source> sources = new HashMap<>();
    private final List<Blueprint> models = new ArrayList<>();
    private final List<Reading> readings = new ArrayList<>();
    private final Map<Task, List<ModelChoice>> pinned = new EnumMap<>(Task.class);
    private final List<String> summary = new ArrayList<>();
    private final List<String> ingredients = new ArrayList<>();

    LineupBuilder(ScorerSettings settings, Surroundings surroundings) {
        this.settings = settings;
        this.surroundings = surroundings;
        this.fitting = new Fitting(settings.precision(), settings.device(), settings.threads(), surroundings);
    }

    Lineup build() {
        var routings = new ArrayList<Routing>();
        for (Task task : Task.PRIMARY) {
            routings.add(routing(task));
        }
        reporting(routings.get(Task.PRIMARY.indexOf(Task.SUICIDE))).ifPresent(reporting -> {
            settings.signals().forEach(signal -> CustomSignal.requireName(signal.name()));
            routings.add(reporting);
        });
        for (int i = 0; i < models.size(); i++) {
            Blueprint fitted = fitting.fit(models.get(i), Drift.of(headsOf(i)));
            models.set(i, fitted);
            ingredients.add(fitted.digest());
            if (!fitted.source().bundled()) {
                summary.add("%s runs %s".formatted(fitted.source().name(), fitted.precision()));
            }
        }
        List<String> absent = Lineup.absentFrom(routings);
        if (!absent.isEmpty() && !settings.models().isEmpty()) {
            summary.add("Not measured, as a chosen model lacks them: " + String.join(", ", absent));
        }
        ingredients.add(EncoderGraph.VERSION + " " + settings.device());
        String hash = Digests.shortId(ingredients.toArray(String[]::new));
        return withCustom(routings, Fingerprints.of(hash, absent));
    }

    /** The fingerprint is that of the built-in tasks, so this has none. */
    Lineup buildCustomOnly() {
        return withCustom(List.of(), "");
    }

    private Lineup withCustom(List<Routing> routings, String fingerprint) {
        var adder = new CustomLineup(fitting, models, this::source);
        List<CustomRoute> custom = settings.signals().stream().map(adder::route).toList();
        return new Lineup(models, routings, custom, pinned, summary, fingerprint);
    }

    private Routing routing(Task task) {
        List<ModelChoice> choices = ModelChoice.checked(
                        task, settings.models().getOrDefault(task, List.of(ModelChoice.of(ModelChoice.BUNDLED))))
                .stream()
                .map(choice -> pin(task, choice))
                .toList();
        if (settings.models().containsKey(task)) {
            pinned.put(task, choices);
        }
        var routing = Routing.of(
                task,
                choices.stream().map(choice -> route(task, choice, choices)).toList());
        if (routing.signals().isEmpty()) {
            throw new TidewatchException("The models for " + task.id() + " have no label in common.");
        }
        choices.forEach(choice -> requireThresholdsUsed(task, choice.usage()));
        return routing;
    }

    /** The reporting labels come from the suicide task's own pass, so all of its models must have that head. */
    private Optional<Routing> reporting(Routing suicide) {
        var routes = new ArrayList<Route>();
        for (Route route : suicide.routes()) {
            Source source = models.get(route.main().model()).source();
            if (source.checkpoint().classifiers().stream().noneMatch(head -> head.task() == Task.REPORTING)) {
                return Optional.empty();
            }
            var reading =
                    new Reading(route.main().model(), new Labels(Task.REPORTING, source, ModelUsage.USUAL).head());
            routes.add(new Route(route.languages(), route.query(), reading, null));
        }
        routes.forEach(route -> readings.add(route.main()));
        return Optional.of(Routing.of(Task.REPORTING, routes));
    }

    private void requireThresholdsUsed(Task task, ModelUsage usage) {
        for (String label : usage.thresholds().keySet()) {
            String signal = task.signal(label);
            if (readings.stream()
                    .flatMap(reading -> reading.head().labels().stream())
                    .noneMatch(decided -> decided.signal().equals(signal))) {
                throw new TidewatchException("A threshold for " + signal
                        + " would change nothing, as no chosen model has an output for it.");
            }
        }
    }

    private ModelChoice pin(Task task, ModelChoice named) {
        ModelChoice choice =
                named.model().equals(ModelChoice.PUBLISHED) ? Catalogue.get().expand(task, named) : named;
        Source source = source(choice.model());
        Entry entry = source.entry();
        return choice.withModels(
                        source.name(),
                        choice.screen() == null ? null : source(choice.screen()).name())
                .withQuery(choice.query() == null && entry != null ? entry.query() : choice.query());
    }

    private Route route(Task task, ModelChoice choice, List<ModelChoice> all) {
        Source source = source(choice.model());
        List<String> languages = languagesOf(choice, source, all);
        String query = Objects.requireNonNullElse(choice.query(), "");
        if (settings.models().containsKey(task)) {
            summary.add("%s: %s%s reads posts in %s%s"
                    .formatted(
                            task.id(),
                            source.name(),
                            choice.screen() == null ? "" : " after " + choice.screen(),
                            String.join(", ", languages),
                            query.isEmpty() ? "" : " that match " + query));
        }
        Reading screen = choice.screen() == null
                ? null
                : reading(
                        task,
                        source(choice.screen()),
                        choice.usage().withLabelsThat(label -> !Labels.isCategory(label)));
        if (screen != null && !screen.head().signals().contains(Head.OFF_TOPIC)) {
            throw new TidewatchException(
                    "The screen " + choice.screen() + " has no output for " + Head.OFF_TOPIC + ".");
        }
        Reading main = reading(
                task, source, choice.usage().withLabelsThat(label -> screen == null || Labels.isCategory(label)));
        ingredients.add(String.join("\n", languages.toString(), query, main.toString(), String.valueOf(screen)));
        return new Route(languages, query.isEmpty() ? null : Query.parse(query), main, screen);
    }

    /** A model that says nothing of its languages is taken to read English: the others then go visibly unscored. */
    private static List<String> languagesOf(ModelChoice choice, Source source, List<ModelChoice> all) {
        var languages = new ArrayList<>(choice.languages());
        if (choice.general()) {
            List<String> known = source.entry() == null
                    ? source.checkpoint().languages()
                    : source.entry().languages();
            languages.addAll(known.isEmpty() ? List.of("en") : known);
            languages.add(ModelChoice.UNDECLARED);
            all.forEach(other -> languages.removeAll(other.languages()));
        } else if (languages.contains("en")
                && all.stream()
                        .noneMatch(any -> any.general() || any.languages().contains(ModelChoice.UNDECLARED))) {
            languages.add(ModelChoice.UNDECLARED);
        }
        return languages.stream().sorted().toList();
    }

    private Reading reading(Task task, Source source, ModelUsage usage) {
        var labels = new Labels(task, source, usage);
        Head head = labels.head();
        Entry entry = source.entry();
        String asked = usage.preprocessing() == null && entry != null ? entry.preprocessing() : usage.preprocessing();
        Blueprint model = Blueprint.inFp32(
                source,
                asked == null
                        ? source.checkpoint().tokenizer().settings().preprocessing()
                        : Preprocessing.valueOf(asked.toUpperCase(Locale.ROOT)));
        boolean ownMapping = entry != null
                && usage.labels().keySet().containsAll(entry.labels().keySet());
        if (entry != null && !entry.outputs().isEmpty() && !ownMapping) {
            LabelOrder.check(model, head, labels.outputs(), entry.outputs(), fitting);
        }
        if (!source.bundled()) {
            summary.add("  " + labels.describe(head));
        }
        if (!models.contains(model)) {
            models.add(model);
        }
        var reading = new Reading(models.indexOf(model), head);
        readings.add(reading);
        return reading;
    }

    private Source source(String asked) {
        String name = ModelChoice.resolve(asked);
        Source source = sources.get(name);
        if (source == null) {
            boolean both =
                    ModelChoice.INCLUDED.contains(name) && CustomLineup.needsEmbeddingOf(name, settings.signals());
            Source read = Source.read(name, both ? Purpose.BOTH : Purpose.SCORES, surroundings);
            source = sources.computeIfAbsent(read.name(), unused -> read);
            sources.put(name, source);
        }
        return source;
    }

    private List<Head> headsOf(int model) {
        return readings.stream()
                .filter(reading -> reading.model() == model)
                .map(Reading::head)
                .toList();
    }
}
