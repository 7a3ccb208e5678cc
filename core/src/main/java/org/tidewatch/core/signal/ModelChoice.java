package org.tidewatch.core.signal;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;

/**
 * A model for a task, and the posts that it is to read.
 *
 * @param model a folder, a Hub id with an optional {@code @revision}, or one of {@link #SETS}
 * @param languages none for the task's general model, which reads those that it is known to cover
 * @param query what a post must match; empty for every post, and null for the model's own default
 * @param screen a second model, which decides what is off the topic of suicide
 */
public record ModelChoice(
        String model,
        List<String> languages,
        @Nullable String query,
        @Nullable String screen,
        ModelUsage usage) implements Serializable {
    /** Stands for {@link #DEFAULT}, whichever model that is in this release. */
    public static final String BUNDLED = "bundled";

    public static final String PUBLISHED = "published";

    /** The English model, which was the default of release 0.1.0. */
    public static final String MINILM = "tidewatch-minilm";

    public static final String DEFAULT = "tidewatch-multilingual";

    /** The models inside Tidewatch. Users' files cite them, so each keeps its name and its bytes. */
    public static final List<String> INCLUDED = List.of(DEFAULT, MINILM);

    /** The names that can stand for the models of all tasks at once. */
    public static final List<String> SETS =
            Stream.concat(Stream.of(BUNDLED, PUBLISHED), INCLUDED.stream()).toList();

    /** Among the languages, the posts whose language cannot be told. */
    public static final String UNDECLARED = "und";

    private static final String PART = "\\w+(?:[.-]\\w+)*";
    private static final Pattern HUB_ID = Pattern.compile("%1$s/%1$s(?:@%1$s(?:/%1$s)*)?".formatted(PART));

    public ModelChoice {
        requireNonNull(model, "model is missing");
        requireNonNull(usage, "usage is missing");
        languages = List.copyOf(languages);
    }

    public static ModelChoice of(String model) {
        return new ModelChoice(model, List.of(), null, null, ModelUsage.USUAL);
    }

    /** The name, unless it only stands for the default model. */
    public static String resolve(String model) {
        return model.equals(BUNDLED) ? DEFAULT : model;
    }

    public static boolean isHubId(String model) {
        return model.length() <= 300 && HUB_ID.matcher(model).matches();
    }

    /**
     * All of a task's models, with the general one last.
     *
     * @param usual the general model if none is chosen, unless it reads only English and another takes that
     */
    public static List<ModelChoice> completed(Task task, List<ModelChoice> chosen, String usual) {
        boolean onlyEnglish = List.of(MINILM, PUBLISHED).contains(resolve(usual));
        boolean needless = chosen.stream()
                .anyMatch(choice ->
                        choice.general() || (onlyEnglish && choice.languages().contains("en")));
        return checked(
                task,
                needless
                        ? chosen
                        : Stream.concat(chosen.stream(), Stream.of(of(usual))).toList());
    }

    /**
     * The same models, with any general one last.
     *
     * @throws TidewatchException if two would read the same posts
     */
    public static List<ModelChoice> checked(Task task, List<ModelChoice> chosen) {
        var complete = new ArrayList<ModelChoice>();
        var languages = new HashSet<String>();
        for (ModelChoice choice : chosen) {
            for (String language : choice.languages()) {
                if (!languages.add(language)) {
                    throw new TidewatchException(
                            "%s has two models for the language %s".formatted(task.id(), language));
                }
            }
            if (!choice.general()) {
                complete.add(choice);
            }
        }
        List<ModelChoice> general = chosen.stream().filter(ModelChoice::general).toList();
        if (general.size() > 1) {
            throw new TidewatchException(task.id() + " has two models; give all but one their languages");
        }
        complete.addAll(general);
        return List.copyOf(complete);
    }

    public boolean general() {
        return languages.isEmpty();
    }

    public ModelChoice withModels(String newModel, @Nullable String newScreen) {
        return new ModelChoice(newModel, languages, query, newScreen, usage);
    }

    public ModelChoice withBundledAs(String name) {
        return withModels(model.equals(BUNDLED) ? name : model, BUNDLED.equals(screen) ? name : screen);
    }

    /** The choices for every task, with the given name wherever the default model is meant. */
    public static Map<Task, List<ModelChoice>> withBundledAs(Map<Task, List<ModelChoice>> choices, String name) {
        var all = new EnumMap<Task, List<ModelChoice>>(Task.class);
        for (Task task : Task.PRIMARY) {
            all.put(
                    task,
                    choices.getOrDefault(task, List.of(of(name))).stream()
                            .map(choice -> choice.withBundledAs(name))
                            .toList());
        }
        return Collections.unmodifiableMap(all);
    }

    public ModelChoice withLanguages(List<String> newLanguages) {
        return new ModelChoice(model, newLanguages, query, screen, usage);
    }

    public ModelChoice withQuery(@Nullable String newQuery) {
        return new ModelChoice(model, languages, newQuery, screen, usage);
    }

    public ModelChoice withUsage(ModelUsage newUsage) {
        return new ModelChoice(model, languages, query, screen, newUsage);
    }
}
