package org.tidewatch.core.signal;

import java.io.Serializable;
import java.util.List;

/**
 * A task that a user has added, as far as counting it goes. Its signals are {@code name.label}, and their denominator
 * is the posts that it scored.
 *
 * @param version changes whenever a decision could, the name and the labels included
 * @param exclusive whether a post has exactly one of the labels
 * @param quiet the labels that raise no alerts
 */
public record CustomTask(
        String name, String version, String description, boolean exclusive, List<String> labels, List<String> quiet)
        implements Serializable {
    public CustomTask {
        labels = List.copyOf(labels);
        quiet = List.copyOf(quiet);
    }

    public String signal(String label) {
        return name + "." + label;
    }

    public List<String> signals() {
        return labels.stream().map(this::signal).toList();
    }
}
