package org.tidewatch.core.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;

/** Reads which models score each task. The command line checks its own values here too. */
public final class ModelChoices {
    private ModelChoices() {}

    public static String language(String text) {
        return text.equals(ModelChoice.UNDECLARED) ? text : Places.language(text);
    }

    /** Empty for {@code all}. */
    public static String queryOf(String topic, Map<String, String> topics) {
        String query = topic.equals(SeriesVersion.ALL_TOPIC) ? "" : topics.get(topic);
        if (query == null) {
            throw new TidewatchException("there is no topic '" + topic + "'");
        }
        return query;
    }

    public static float threshold(String text) {
        if (!text.matches("0?\\.\\d*[1-9]\\d*")) {
            throw new TidewatchException(
                    "'" + text + "' is not a number between 0 and 1, written with a decimal point");
        }
        return Float.parseFloat(text);
    }

    static Map<Task, List<ModelChoice>> read(Section keys, Map<String, String> topics) {
        Optional<String> forAll =
                keys.get("all").oneOf(ModelChoice.SETS).filter(set -> !set.equals(ModelChoice.BUNDLED));
        var choices = new EnumMap<Task, List<ModelChoice>>(Task.class);
        for (Task task : Task.PRIMARY) {
            Value value = keys.get(task.id());
            List<ModelChoice> chosen = value.items().stream()
                    .map(item -> item.isMapping()
                            ? Section.read(item, entry -> choice(task, entry, topics))
                            : ModelChoice.of(name(item).orElse(ModelChoice.BUNDLED)))
                    .toList();
            try {
                List<ModelChoice> complete = ModelChoice.completed(task, chosen, forAll.orElse(ModelChoice.BUNDLED));
                if (!chosen.isEmpty() || forAll.isPresent()) {
                    choices.put(task, complete);
                }
            } catch (TidewatchException e) {
                value.refuse(String.valueOf(e.getMessage()));
            }
        }
        return Collections.unmodifiableMap(choices);
    }

    private static ModelChoice choice(Task task, Section keys, Map<String, String> topics) {
        return new ModelChoice(
                name(keys.get("model").required("model: OWNER/NAME")).orElse(ModelChoice.BUNDLED),
                keys.get("languages").each(ModelChoices::language),
                query(keys.get("topic"), keys.get("query"), topics),
                task == Task.SUICIDE ? name(keys.get("screen")).orElse(null) : null,
                new ModelUsage(
                        keys.get("preprocessing")
                                .oneOf(ModelUsage.PREPROCESSINGS)
                                .orElse(null),
                        keys.get("activation").oneOf(ModelUsage.ACTIVATIONS).orElse(null),
                        byLabel(
                                task,
                                keys.get("labels"),
                                value -> Optional.of(value.each(text -> text)).filter(outputs -> !outputs.isEmpty())),
                        byLabel(task, keys.get("thresholds"), value -> value.as(ModelChoices::threshold))));
    }

    static @Nullable String query(Value topic, Value query, Map<String, String> topics) {
        if (!topic.isAbsent() && !query.isAbsent()) {
            query.refuse("give a topic or a query, not both");
        }
        return topic.as(name -> queryOf(name, topics))
                .or(() -> query.isAbsent() ? Optional.empty() : Topics.queryOf(query))
                .orElse(null);
    }

    private static <T> Map<String, T> byLabel(Task task, Value value, Function<Value, Optional<T>> reader) {
        return Section.read(value, keys -> {
            var values = new HashMap<String, T>();
            ModelUsage.labelsOf(task)
                    .forEach(label -> reader.apply(keys.get(label)).ifPresent(read -> values.put(label, read)));
            return values;
        });
    }

    /** A mistyped folder is not taken for a Hub id while its parent exists. */
    private static Optional<String> name(Value value) {
        return value.text()
                .flatMap(text -> ModelChoice.SETS.contains(text)
                        ? Optional.of(text)
                        : value.path().map(folder -> {
                            if (Files.isDirectory(folder)) {
                                return folder.toString();
                            }
                            Path parent = folder.getParent();
                            if (!ModelChoice.isHubId(text) || (parent != null && Files.isDirectory(parent))) {
                                value.refuse(
                                        "there is no folder " + folder + "; a model on the Hub is named OWNER/NAME");
                            }
                            return text;
                        }));
    }
}
