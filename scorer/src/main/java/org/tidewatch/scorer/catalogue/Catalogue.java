package org.tidewatch.scorer.catalogue;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.files.BundledFiles;

/**
 * The contents of {@code catalogue.json}.
 *
 * @param published the set that research cites
 */
public record Catalogue(List<Entry> entries, Map<Task, Cited> published) {
    public record Cited(String model, @Nullable String screen) {}

    private static final class Loaded {
        static final Catalogue CATALOGUE =
                Json.read(BundledFiles.find("catalogue.json").orElseThrow(), Catalogue.class);
    }

    public static Catalogue get() {
        return Loaded.CATALOGUE;
    }

    /** The Hub ignores case, so this does too. A revision after the id is ignored. */
    public Optional<Entry> find(String model) {
        String id = model.replaceFirst("@.*", "");
        return entries.stream().filter(entry -> entry.id().equalsIgnoreCase(id)).findFirst();
    }

    /** The choice, with {@code published} replaced by what it stands for. */
    public ModelChoice expand(Task task, ModelChoice choice) {
        if (!choice.model().equals(ModelChoice.PUBLISHED)) {
            return choice;
        }
        Cited cited = Objects.requireNonNull(published.get(task));
        return choice.withModels(cited.model(), choice.screen() == null ? cited.screen() : choice.screen());
    }
}
