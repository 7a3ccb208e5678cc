package org.tidewatch.research.heads;

import static org.tidewatch.research.ResearchSettings.LABEL_COLUMN;
import static org.tidewatch.research.ResearchSettings.MAP;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Task;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/** What a file's spellings mean for a new head: each is one of its labels, or none. */
public final class LabelMeanings {
    /** A set of labels is held in the bits of a long. */
    public static final int MOST_LABELS = 60;

    private static final int LONGEST_NAME = 40;
    private static final String NONE = "none";
    private static final String ANY_OTHER = "*";
    private static final Set<String> YES = Set.of("1", "true", "yes");
    private static final Set<String> NO = Set.of("0", "false", "no");
    /** As pandas, R and spreadsheets write a cell that was never filled. */
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "nan", "null");

    private final Map<String, String> bySpelling = new HashMap<>();
    private boolean independent;

    /**
     * Gives a meaning to each spelling that is not missing.
     *
     * @param mapping from a spelling, or {@code *} for any other, to a label or {@code none}
     * @param yes the label that a file of only yes and no is about
     */
    public LabelMeanings(Collection<String> spellings, Map<String, String> mapping, String yes) {
        var mapped = new HashMap<String, String>();
        mapping.forEach((spelling, label) -> mapped.put(keyOf(spelling), label));
        List<String> present = spellings.stream()
                .filter(spelling -> !isMissing(spelling) || mapped.containsKey(keyOf(spelling)))
                .toList();
        boolean binary =
                present.stream().map(LabelMeanings::keyOf).allMatch(key -> YES.contains(key) || NO.contains(key));
        var unused = new TreeSet<>(mapped.keySet());
        unused.remove(ANY_OTHER);
        var unmapped = new HashMap<String, String>();
        for (String spelling : present) {
            String key = keyOf(spelling);
            String own = binary ? (YES.contains(key) ? yes : NONE) : withoutTask(key);
            unused.removeAll(List.of(key, own));
            String usual = own.equals(NONE) ? NONE : mapped.getOrDefault(ANY_OTHER, own);
            bySpelling.put(spelling, Label.nameFor(mapped.getOrDefault(key, mapped.getOrDefault(own, usual))));
            if (Stream.of(key, own, ANY_OTHER).noneMatch(mapped::containsKey)) {
                requireOwnName(own, unmapped);
            }
        }
        if (!unused.isEmpty()) {
            throw new TidewatchException(
                    MAP + " names " + String.join(", ", unused) + ", which no row has as a label.");
        }
        requireFit();
    }

    /** A name keeps only letters and digits, which would merge A+ with A-, and (1) with 1. */
    private static void requireOwnName(String label, Map<String, String> byName) {
        String other = byName.putIfAbsent(Label.nameFor(label), label);
        if (other != null && !other.equals(label)) {
            throw new TidewatchException(
                    ("The labels '%.60s' and '%.60s' would get the same name. Merge or rename them with " + MAP + ".")
                            .formatted(other, label));
        }
    }

    private static String keyOf(String spelling) {
        return LabelNames.normalize(spelling.replace('−', '-'));
    }

    public static boolean isMissing(String spelling) {
        return MISSING.contains(keyOf(spelling));
    }

    /** The dashboard writes {@code emotion.anger}. */
    private String withoutTask(String key) {
        for (Task task : Task.PRIMARY) {
            for (String label : task.labels()) {
                if (key.equals(keyOf(task.signal(label)))) {
                    independent |= !task.exclusive();
                    return label;
                }
            }
        }
        return key;
    }

    private void requireFit() {
        var labels = new HashSet<>(bySpelling.values());
        labels.remove(NONE);
        if (labels.isEmpty() || labels.size() > MOST_LABELS) {
            throw new TidewatchException(("A head has 1 to %s labels, and the file has %s. Name the right column with"
                            + " " + LABEL_COLUMN + ", or merge labels with " + MAP + ".")
                    .formatted(MOST_LABELS, labels.size()));
        }
        bySpelling.forEach((spelling, label) -> {
            if (label.isEmpty() || label.length() > LONGEST_NAME) {
                throw new TidewatchException(
                        ("The label '%.60s' needs a name of 1 to %s letters or digits: use " + MAP + ".")
                                .formatted(spelling, LONGEST_NAME));
            }
        });
    }

    /** Whether the labels are those of a built-in task that lets a post have several. */
    public boolean independent() {
        return independent;
    }

    /** Nothing if one of them is missing. */
    public Optional<Set<String>> of(List<String> spellings) {
        var labels = new HashSet<String>();
        for (String spelling : spellings) {
            String label = bySpelling.get(spelling);
            if (label == null) {
                return Optional.empty();
            }
            labels.add(label);
        }
        labels.remove(NONE);
        return Optional.of(Set.copyOf(labels));
    }
}
