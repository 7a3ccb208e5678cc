package org.tidewatch.core.signal;

import java.io.Serializable;
import java.util.List;
import org.tidewatch.core.TidewatchException;

/**
 * A task that a user has added, as far as counting it goes. Nobody knows what it is about, so it gets every protection
 * that the suicide task has.
 *
 * @param version changes whenever a decision could, the name and the labels included
 * @param plain whether its scores are on a scale of their own, and no probabilities
 * @param quiet the labels that raise no alerts
 */
public record CustomTask(
        String name,
        String version,
        String description,
        boolean exclusive,
        boolean plain,
        List<String> labels,
        List<String> quiet)
        implements LabelSet, Serializable {
    /** How many a data set counts at once. */
    public static final int MOST = 16;

    /** And how many labels they have together. One task's measures then fit a mask. */
    public static final int MOST_LABELS = 60;

    public CustomTask {
        labels = List.copyOf(labels);
        quiet = List.copyOf(quiet);
    }

    public static void requireCountable(int tasks, int labels) {
        if (tasks > MOST || labels > MOST_LABELS) {
            throw new TidewatchException(("At most %s signal files with %s labels in all are counted at once, and"
                            + " these are %s with %s.")
                    .formatted(MOST, MOST_LABELS, tasks, labels));
        }
    }

    @Override
    public String id() {
        return name;
    }

    /** How many measures it has: the posts that it scored, and then each label. */
    public int measures() {
        return labels.size() + 1;
    }

    /** Among its measures; -1 for one that it lacks. */
    public int placeOf(String measure) {
        if (measure.equals(name)) {
            return 0;
        }
        int label = owns(measure) ? labels.indexOf(measure.substring(name.length() + 1)) : -1;
        return label < 0 ? -1 : label + 1;
    }

    /** Whether a measure goes by its name, though it may be another version's. */
    public boolean owns(String measure) {
        return measure.startsWith(name) && (measure.length() == name.length() || measure.charAt(name.length()) == '.');
    }

    public boolean hasScored(Scores scores) {
        return scores.probabilities().containsKey(signal(labels.get(0)));
    }

    /** The measures of a post that it has scored. */
    public long maskOf(Scores scores) {
        long mask = 1;
        for (String signal : scores.signals()) {
            mask |= 1L << Math.max(0, placeOf(signal));
        }
        return mask;
    }

    /** Names its series, given the id of the version that carries it. */
    public String versionWithin(String seriesVersion) {
        return seriesVersion + "-" + version;
    }

    /** The signals that may raise alerts. */
    public List<String> watched() {
        return labels.stream()
                .filter(label -> !quiet.contains(label))
                .map(this::signal)
                .toList();
    }

    /** For rows, each of which carries its tasks. */
    public CustomTask withoutDescription() {
        return new CustomTask(name, version, "", exclusive, plain, labels, quiet);
    }
}
