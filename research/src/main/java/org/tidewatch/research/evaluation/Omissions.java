package org.tidewatch.research.evaluation;

import static org.tidewatch.research.ResearchSettings.MAP;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.TidewatchException;

/** The rows that an evaluation leaves out, by reason. */
public final class Omissions {
    public record Omission(String reason, int rows, long firstLine) {}

    private final Map<String, Omission> byReason = new HashMap<>();

    public void add(String reason, long line) {
        add(new Omission(reason, 1, line));
    }

    public void addAll(Omissions others) {
        others.byReason.values().forEach(this::add);
    }

    private void add(Omission more) {
        byReason.merge(
                more.reason(),
                more,
                (earlier, later) -> new Omission(
                        more.reason(),
                        earlier.rows() + later.rows(),
                        Math.min(earlier.firstLine(), later.firstLine())));
    }

    /** The commonest first. */
    public List<Omission> list() {
        return byReason.values().stream()
                .sorted(Comparator.comparingInt(Omission::rows).reversed().thenComparing(Omission::reason))
                .toList();
    }

    /** Lines for people, kept few: a wrong column can hold a new unknown label in every row. */
    public static List<String> describe(List<Omission> omissions) {
        int shown = Math.min(omissions.size(), 12);
        var lines = new ArrayList<String>();
        for (Omission omission : omissions.subList(0, shown)) {
            lines.add("  " + omission.rows() + " (first on line " + omission.firstLine() + "): " + omission.reason());
        }
        if (shown < omissions.size()) {
            lines.add("  " + total(omissions.subList(shown, omissions.size())) + " for other reasons");
        }
        return lines;
    }

    public static int total(List<Omission> omissions) {
        return omissions.stream().mapToInt(Omission::rows).sum();
    }

    TidewatchException nothingLeft() {
        if (byReason.isEmpty()) {
            return new TidewatchException("The file has no rows to evaluate.");
        }
        return new TidewatchException(
                "No row can be evaluated:\n" + String.join("\n", describe(list())) + "\nSay what a label means with "
                        + MAP + ", as in " + MAP + " 1=toxicity.toxic or " + MAP + " joy=happiness.");
    }
}
