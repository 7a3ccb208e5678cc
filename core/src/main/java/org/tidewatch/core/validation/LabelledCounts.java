package org.tidewatch.core.validation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * What a table of labelled texts says of a model's errors, without its texts.
 *
 * @param task the id of the task that was labelled
 * @param taskVersion that of a custom task, and otherwise null
 * @param signals those that the table labels. It says nothing of the task's others
 */
public record LabelledCounts(String task, @Nullable String taskVersion, List<String> signals, List<Rows> groups) {
    /** Shown wherever such labels are taken, and with every rate that they correct. */
    public static final String ASSUMPTION =
            "This assumes that the labelled posts are like those of the series, and were drawn at random or carry"
                    + " weights that undo how they were drawn. Posts that were picked by a keyword, by a model's score"
                    + " or for being clear cases give a wrong rate, and Tidewatch cannot tell.";

    /**
     * Rows that are alike.
     *
     * @param decision the model's signals
     * @param labels one set, or one for each coder where they did not agree
     * @param weight how many posts each row stands for
     */
    public record Rows(List<String> decision, List<Set<String>> labels, double weight, int rows) {}

    public int rows() {
        return groups.stream().mapToInt(Rows::rows).sum();
    }

    /** By signal. The table is its own frame, so each row counts by its weight alone. */
    public Map<String, Correction> corrections() {
        var frame = new Frame(groups.stream()
                .collect(Collectors.groupingBy(Rows::decision, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(LabelledCounts::groupOf)
                .toList());
        var posts = new ArrayList<Coded>();
        for (Rows alike : groups) {
            List<Set<String>> labels =
                    alike.labels.stream().map(this::withOffTopic).toList();
            var post = new Coded(frame.stratumOf(alike.decision), 1 / alike.weight, alike.decision, labels, null);
            posts.addAll(Collections.nCopies(alike.rows, post));
        }
        var corrections = new LinkedHashMap<String, Correction>();
        signals.forEach(signal -> corrections.put(signal, Correction.ofTable(frame, posts, signal)));
        return corrections;
    }

    /** A coder marks what is off topic, where a table may only mark what is related. */
    private Set<String> withOffTopic(Set<String> label) {
        var all = new HashSet<>(label);
        if (signals.contains(Measures.SUICIDE_RELATED) && !label.contains(Measures.SUICIDE_RELATED)) {
            all.add(Task.SUICIDE.signal("off_topic"));
        }
        return all;
    }

    private static Frame.Group groupOf(List<Rows> decidedAlike) {
        return new Frame.Group(
                decidedAlike.get(0).decision,
                decidedAlike.stream().mapToLong(Rows::rows).sum(),
                decidedAlike.stream()
                        .mapToDouble(alike -> alike.rows * alike.weight)
                        .sum(),
                decidedAlike.stream()
                        .mapToDouble(alike -> alike.rows * alike.weight * alike.weight)
                        .sum());
    }
}
