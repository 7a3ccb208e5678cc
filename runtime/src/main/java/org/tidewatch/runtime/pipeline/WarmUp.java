package org.tidewatch.runtime.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tidewatch.sink.Store;

/** Says which topics cannot alert yet, so that their silence is not taken for calm. */
public final class WarmUp {
    private final Store store;
    private final String dataSetId;
    private final Recipe recipe;
    private final Consumer<String> notices;
    private Map<String, Integer> said = Map.of();

    public WarmUp(Store store, String dataSetId, Recipe recipe, Consumer<String> notices) {
        this.store = store;
        this.dataSetId = dataSetId;
        this.recipe = recipe;
        this.notices = notices;
    }

    /** A line for each number of days that some topics still need. */
    public static List<String> notesOn(Map<String, Integer> daysNeeded) {
        return notesOn(daysNeeded, "Warming up: %s cannot alert without %s more covered %s.");
    }

    private static List<String> notesOn(Map<String, Integer> daysNeeded, String sentence) {
        var topics = new TreeMap<Integer, List<String>>();
        daysNeeded.forEach((topic, days) ->
                topics.computeIfAbsent(days, unused -> new ArrayList<>()).add(topic));
        return topics.entrySet().stream()
                .map(entry -> sentence.formatted(
                        String.join(", ", entry.getValue()), entry.getKey(), entry.getKey() == 1 ? "day" : "days"))
                .toList();
    }

    /** Gives notice whenever a live run's warm-up has moved on. */
    public void attend() {
        Map<String, Integer> needed =
                store.baselines().warmingUp(dataSetId, recipe.detector().method());
        if (!needed.equals(said)) {
            (needed.isEmpty() ? List.of("Every topic has warmed up, and can alert.") : liveNotesOn(needed))
                    .forEach(notices);
            said = needed;
        }
    }

    private List<String> liveNotesOn(Map<String, Integer> needed) {
        if (!recipe.detector().provisional()) {
            return notesOn(needed);
        }
        int within = recipe.detector().method().provisionalDays();
        var silent = new LinkedHashMap<String, Integer>();
        var provisional = new LinkedHashMap<String, Integer>();
        needed.forEach((topic, days) -> {
            if (days > within) {
                silent.put(topic, days - within);
            } else {
                provisional.put(topic, days);
            }
        });
        return Stream.concat(
                        notesOn(silent).stream(),
                        notesOn(provisional, "Warming up: the alerts of %s are provisional for %s more covered %s.")
                                .stream())
                .toList();
    }
}
