package org.tidewatch.scorer.routing;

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
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.calibration.Int8Error;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.catalogue.Catalogue;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.model.Head;
import org.tidewatch.scorer.routing.Route.Reading;
import org.tidewatch.scorer.text.Preprocessing;

/** Turns the user's choices into a {@link ScoringPlan}. Every name and label is checked before anything slow is measured. */
public final class ScoringPlanBuilder {
    private final ScorerSettings settings;
    private final ModelAccess access;
    private final PrecisionChooser chooser;
    private final Map<String, ModelSource> sources = new HashMap<>();
    private final List<ModelSpec> models = new ArrayList<>();
    private final List<Reading> readings = new ArrayList<>();
    private final Map<Task, List<ModelChoice>> pinned = new EnumMap<>(Task.class);
    private final List<String> summary = new ArrayList<>();
    private final List<String> ingredients = new ArrayList<>();
    private boolean embeds;

    public ScoringPlanBuilder(ScorerSettings settings, ModelAccess access) {
        this.settings = settings;
        this.access = access;
        this.chooser = new PrecisionChooser(settings.precision(), settings.device(), settings.threads(), access);
    }

    ScoringPlan buildWithEmbeddings() {
        embeds = true;
        return build();
    }

    ScoringPlan build() {
        var routings = new ArrayList<Routing>();
        for (Task task : Task.PRIMARY) {
            routings.add(routing(task));
        }
        reporting(routings.get(Task.PRIMARY.indexOf(Task.SUICIDE))).ifPresent(reporting -> {
            settings.signals().forEach(signal -> CustomSignal.requireName(signal.name()));
            routings.add(reporting);
        });
        for (int i = 0; i < models.size(); i++) {
            ModelSpec fitted = chooser.fit(models.get(i), Int8Error.of(headsOf(i)));
            models.set(i, fitted);
            ingredients.add(fitted.digest());
            if (!fitted.source().bundled()) {
                summary.add("%s runs %s".formatted(fitted.source().name(), fitted.precision()));
            }
        }
        List<String> absent = ScoringPlan.absentFrom(routings);
        if (!absent.isEmpty() && !settings.models().isEmpty()) {
            summary.add("Not measured, as a chosen model lacks them: " + String.join(", ", absent));
        }
        ingredients.add(EncoderGraph.VERSION + " " + settings.device());
        String hash = Digests.shortId(ingredients.toArray(String[]::new));
        return withCustom(routings, Fingerprints.of(hash, absent));
    }

    /** The fingerprint is that of the built-in tasks, so this has none. */
    public ScoringPlan buildCustomOnly() {
        return withCustom(List.of(), "");
    }

    private ScoringPlan withCustom(List<Routing> routings, String fingerprint) {
        var adder = new CustomRoutes(chooser, models, this::source);
        List<CustomRoute> custom = settings.signals().stream().map(adder::route).toList();
        EmbeddingRoute embeddings = embeds ? adder.embeddings(encoder()) : null;
        return new ScoringPlan(models, routings, custom, pinned, summary, fingerprint, embeddings);
    }

    /** A bundled model that runs anyway, or else the default one. */
    private String encoder() {
        return models.stream()
                .map(ModelSpec::source)
                .filter(ModelSource::bundled)
                .map(ModelSource::name)
                .findFirst()
                .orElse(ModelChoice.resolve(ModelChoice.BUNDLED));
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
            ModelSource source = models.get(route.main().model()).source();
            if (source.checkpoint().classifiers().stream().noneMatch(head -> head.task() == Task.REPORTING)) {
                return Optional.empty();
            }
            var reading = new Reading(
                    route.main().model(), new LabelMapping(Task.REPORTING, source, ModelUsage.USUAL).head());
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
        ModelSource source = source(choice.model());
        Entry entry = source.entry();
        return choice.withModels(
                        source.name(),
                        choice.screen() == null ? null : source(choice.screen()).name())
                .withQuery(choice.query() == null && entry != null ? entry.query() : choice.query());
    }

    private Route route(Task task, ModelChoice choice, List<ModelChoice> all) {
        ModelSource source = source(choice.model());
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
                        choice.usage().withLabelsThat(label -> !LabelMapping.isCategory(label)));
        if (screen != null && !screen.head().signals().contains(Head.OFF_TOPIC)) {
            throw new TidewatchException(
                    "The screen " + choice.screen() + " has no output for " + Head.OFF_TOPIC + ".");
        }
        Reading main = reading(
                task, source, choice.usage().withLabelsThat(label -> screen == null || LabelMapping.isCategory(label)));
        ingredients.add(String.join("\n", languages.toString(), query, main.toString(), String.valueOf(screen)));
        return new Route(languages, query.isEmpty() ? null : QueryMatcher.ofText(query), main, screen);
    }

    /** A model that says nothing of its languages is taken to read English: the others then go visibly unscored. */
    private static List<String> languagesOf(ModelChoice choice, ModelSource source, List<ModelChoice> all) {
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

    private Reading reading(Task task, ModelSource source, ModelUsage usage) {
        var labels = new LabelMapping(task, source, usage);
        Head head = labels.head();
        Entry entry = source.entry();
        String asked = usage.preprocessing() == null && entry != null ? entry.preprocessing() : usage.preprocessing();
        ModelSpec model = ModelSpec.inFp32(
                source,
                asked == null
                        ? source.checkpoint().tokenizer().settings().preprocessing()
                        : Preprocessing.valueOf(asked.toUpperCase(Locale.ROOT)));
        boolean ownMapping = entry != null
                && usage.labels().keySet().containsAll(entry.labels().keySet());
        if (entry != null && !entry.outputs().isEmpty() && !ownMapping) {
            LabelOrderCheck.check(model, head, labels.outputs(), entry.outputs(), chooser);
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

    private ModelSource source(String asked) {
        String name = ModelChoice.resolve(asked);
        ModelSource source = sources.get(name);
        if (source == null) {
            boolean both = ModelChoice.INCLUDED.contains(name)
                    && (embeds || CustomRoutes.needsEmbeddingOf(name, settings.signals()));
            ModelSource read = ModelSource.read(name, both ? Purpose.BOTH : Purpose.SCORES, access);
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
