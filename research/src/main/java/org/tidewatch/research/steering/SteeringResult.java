package org.tidewatch.research.steering;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The samples, by prompt and then by rank.
 *
 * @param model a name to cite
 * @param asked how many samples were asked for
 * @param written how many candidates were written
 */
public record SteeringResult(String model, List<Sample> samples, int asked, int written, Map<Drop, Integer> dropped) {
    public boolean complete() {
        return samples.size() == asked;
    }

    public String summary() {
        String drops = dropped.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey().words)
                .collect(Collectors.joining(", "));
        return "Kept %d of %d texts that %s wrote.%s"
                .formatted(samples.size(), written, model, drops.isEmpty() ? "" : " Dropped: " + drops + ".");
    }
}
