package org.tidewatch.scorer.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;

/** Where a model's files are. It remembers those that were asked for, as they are what the model is made of. */
public final class ModelFolder {
    public static final String CONFIG = "config.json";

    private static final Pattern NAME_WITHIN = Pattern.compile("(\\w[\\w.-]*/)*\\w[\\w.-]*");

    private interface Source {
        Optional<ModelFile> find(ModelFolder folder, String name);
    }

    private final String title;
    private final Source source;
    private final Consumer<String> absenceCheck;
    private final Map<String, ModelFile> used = new TreeMap<>();

    private ModelFolder(String title, Source source, Consumer<String> absenceCheck) {
        this.absenceCheck = absenceCheck;
        this.title = title;
        this.source = source;
    }

    public static ModelFolder bundled(String model) {
        return new ModelFolder(
                "the bundled model " + model,
                (folder, name) -> BundledFiles.find("bundled/" + model + "/" + name)
                        .map(bytes -> new ModelFile(folder, name, bytes)),
                name -> {});
    }

    public static ModelFolder at(Path path) {
        return of(
                "the model in " + path, name -> Optional.of(path.resolve(name)).filter(Files::exists));
    }

    /** The locator gives the place of a file, or nothing if the model has none of that name. */
    public static ModelFolder of(String title, Function<String, Optional<Path>> locator) {
        return of(title, locator, name -> {});
    }

    /** The check throws for a file that the locator did not find, and that may exist all the same. */
    public static ModelFolder of(
            String title, Function<String, Optional<Path>> locator, Consumer<String> absenceCheck) {
        return new ModelFolder(
                title,
                (folder, name) -> locator.apply(name).map(path -> new ModelFile(folder, name, path)),
                absenceCheck);
    }

    public Optional<ModelFile> find(String name) {
        if (!NAME_WITHIN.matcher(name).matches()) {
            throw problem("it refers to '" + name + "', which is not the name of a file within it");
        }
        return Optional.ofNullable(
                used.computeIfAbsent(name, unused -> source.find(this, name).orElse(null)));
    }

    /** For a file whose absence changes the results without a sign, and so must be known for a fact. */
    public Optional<ModelFile> findForCertain(String name) {
        Optional<ModelFile> file = find(name);
        if (file.isEmpty()) {
            absenceCheck.accept(name);
        }
        return file;
    }

    public ModelFile require(String name) {
        return find(name).orElseThrow(() -> problem(name + " is missing"));
    }

    /** The files that have been found, by name. */
    public List<ModelFile> used() {
        return List.copyOf(used.values());
    }

    public String title() {
        return title;
    }

    /** The failure to throw when the model is at fault. */
    public TidewatchException problem(String fault) {
        return new TidewatchException("Cannot use %s: %s.".formatted(title, fault));
    }
}
