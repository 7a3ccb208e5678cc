package org.tidewatch.app.cli.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ModelChoices;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.topic.Query;
import org.tidewatch.scorer.catalogue.Catalogue;
import picocli.CommandLine.Option;

/** Which models score each task. All options but the first apply to every model of their task. */
public final class ModelChoiceOptions {
    @Option(
            names = "--model",
            paramLabel = "TASK[:LANGUAGES]=MODEL",
            description =
                    "A Hub id or a folder for toxicity, emotion, sentiment or suicide, as in emotion=LEIA/LEIA-base"
                            + " or toxicity:fr,es=FOLDER. '--model published' takes the cited set, and '--model tidewatch-minilm' the English model."
                            + " See 'tidewatch models'.")
    private List<String> models = new ArrayList<>();

    @Option(names = "--model-query", paramLabel = "TASK=QUERY", description = "Scores only the posts that match.")
    private List<String> queries = new ArrayList<>();

    @Option(
            names = "--model-topic",
            paramLabel = "TASK=NAME",
            description = "Scores only the posts of a --topic. 'all' lifts a model's own limit.")
    private List<String> topicNames = new ArrayList<>();

    @Option(
            names = "--model-label",
            paramLabel = "SIGNAL=OUTPUTS",
            description = "The outputs that stand for a signal, by name or index, as in emotion.happiness=joy,pride.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--model-threshold",
            paramLabel = "SIGNAL=P",
            description = "From where a post counts. Default for a published model: 0.5.")
    private List<String> thresholds = new ArrayList<>();

    @Option(
            names = "--model-activation",
            paramLabel = "TASK=NAME",
            description = "sigmoid or softmax, where a model's files do not say.")
    private List<String> activations = new ArrayList<>();

    @Option(
            names = "--model-preprocessing",
            paramLabel = "TASK=NAME",
            description = "How texts are prepared: none, cardiff, bertweet or metzler.")
    private List<String> preprocessings = new ArrayList<>();

    private final Map<Task, List<ModelChoice>> choices = new EnumMap<>(Task.class);

    /**
     * The models of each task, as the options choose them.
     *
     * @param earlier stand for the tasks that no option gives a model
     * @throws TidewatchException naming the option that is wrong
     */
    public Map<Task, List<ModelChoice>> over(Map<Task, List<ModelChoice>> earlier, Map<String, String> topics) {
        choices.clear();
        choose();
        earlier.forEach(choices::putIfAbsent);
        each("--model-topic", topicNames, (task, name) -> limit(task, ModelChoices.queryOf(name, topics)));
        each("--model-query", queries, (task, query) -> {
            Query.parse(query);
            limit(task, query);
        });
        each("--model-activation", activations, (task, name) -> adjust(task, usage -> usage.withActivation(name)));
        each(
                "--model-preprocessing",
                preprocessings,
                (task, name) -> adjust(task, usage -> usage.withPreprocessing(name)));
        each(
                "--model-label",
                labels,
                (signal, outputs) -> adjust(
                        taskIn(signal),
                        usage -> usage.withLabel(labelIn(signal), List.of(outputs.split("\\s*,\\s*")))));
        each(
                "--model-threshold",
                thresholds,
                (signal, value) -> adjust(
                        taskIn(signal), usage -> usage.withThreshold(labelIn(signal), ModelChoices.threshold(value))));
        return Map.copyOf(choices);
    }

    private void choose() {
        String usual = models.stream().filter(ModelChoice.SETS::contains).reduce("", (first, last) -> last);
        var named = new HashMap<Task, List<ModelChoice>>();
        List<String> assignments = models.stream()
                .filter(model -> !ModelChoice.SETS.contains(model))
                .map(model -> Catalogue.get()
                        .find(model)
                        .map(entry -> entry.task().id() + "=" + model)
                        .orElse(model))
                .toList();
        each("--model", assignments, (target, model) -> {
            String[] parts = target.split(":", 2);
            List<String> languages = parts.length == 1
                    ? List.of()
                    : Arrays.stream(parts[1].split(","))
                            .map(ModelChoices::language)
                            .distinct()
                            .toList();
            Task task = task(parts[0]);
            List<ModelChoice> ofTask = named.computeIfAbsent(task, unused -> new ArrayList<>());
            ofTask.add(ModelChoice.of(model).withLanguages(languages));
            choices.put(task, ModelChoice.completed(task, ofTask, usual.isEmpty() ? ModelChoice.BUNDLED : usual));
        });
        if (!usual.isEmpty()) {
            Task.PRIMARY.forEach(task -> choices.putIfAbsent(task, List.of(ModelChoice.of(usual))));
        }
    }

    private void limit(String task, String query) {
        change(task, choice -> choice.withQuery(query));
    }

    private void adjust(String task, UnaryOperator<ModelUsage> change) {
        change(task, choice -> choice.withUsage(change.apply(choice.usage())));
    }

    private void change(String name, UnaryOperator<ModelChoice> change) {
        Task task = task(name);
        List<ModelChoice> before = choices.getOrDefault(task, List.of(ModelChoice.of(ModelChoice.BUNDLED)));
        choices.put(task, before.stream().map(change).toList());
    }

    private void each(String option, List<String> values, BiConsumer<String, String> action) {
        for (String value : values) {
            try {
                String[] parts = value.split("=", 2);
                if (parts.length < 2 || parts[1].isBlank()) {
                    throw new TidewatchException("write a task or signal, then =, then a value");
                }
                if (value.indexOf('\uFFFD') >= 0) {
                    throw new TidewatchException("the terminal's locale garbled it; set LC_ALL to a UTF-8 locale");
                }
                action.accept(parts[0].strip().toLowerCase(Locale.ROOT), parts[1].strip());
            } catch (TidewatchException e) {
                throw new TidewatchException(option + " '" + value + "': " + e.getMessage(), e);
            }
        }
    }

    private static Task task(String name) {
        return Task.PRIMARY.stream()
                .filter(task -> task.id().equals(name))
                .findFirst()
                .orElseThrow(() -> new TidewatchException("the tasks are toxicity, emotion, sentiment and suicide"));
    }

    private static String taskIn(String signal) {
        return signal.replaceFirst("\\..*", "");
    }

    private static String labelIn(String signal) {
        Task task = task(taskIn(signal));
        List<String> labels = ModelUsage.labelsOf(task);
        return labels.stream()
                .filter(label -> task.signal(label).equals(signal))
                .findFirst()
                .orElseThrow(() -> new TidewatchException(
                        "write %s.LABEL, where the labels are %s".formatted(task.id(), String.join(", ", labels))));
    }
}
