package org.tidewatch.research.lime;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tidewatch.research.plot.Panel;

/** The words that move a score most, for a terminal or a plot. */
public final class ExplanationViews {
    private static final int FULL_BAR = 30;
    private static final int LONGEST_TITLE = 60;

    private ExplanationViews() {}

    public static String text(ExplainedText explained, List<Attribution> signals, int top) {
        var lines = new StringBuilder(oneLine(explained.text())).append('\n');
        if (signals.isEmpty()) {
            lines.append("\n  No score: the text is blank, or outside the model's languages or query. Its language is ")
                    .append(explained.language())
                    .append(".\n");
        }
        for (Attribution signal : signals) {
            lines.append("\n  ").append(heading(signal)).append('\n');
            partRead(explained.text(), signal)
                    .forEach(remark -> lines.append("    ").append(remark).append('\n'));
            for (int word : signal.ranking().stream().limit(top).toList()) {
                double weight = signal.weights().get(word);
                String bar =
                        (weight < 0 ? "-" : "+").repeat((int) Math.round(FULL_BAR * Math.min(1, Math.abs(weight))));
                String line = String.format(
                        Locale.ROOT,
                        "    %+.3f  %-16s %s",
                        weight,
                        oneLine(explained.words().get(word)),
                        bar);
                lines.append(line.stripTrailing()).append('\n');
            }
        }
        return lines.toString();
    }

    public static Panel panel(ExplainedText explained, Attribution signal, int top) {
        List<Panel.Row> rows = signal.ranking().stream()
                .limit(top)
                .map(word -> new Panel.Row(
                        "", explained.words().get(word), signal.weights().get(word)))
                .toList();
        String text = oneLine(explained.text()).replaceFirst("^(.{" + LONGEST_TITLE + "}).+", "$1...");
        return new Panel.Bars(heading(signal) + ": " + text, "What each word adds to the score", rows);
    }

    private static List<String> partRead(String text, Attribution signal) {
        var remarks = new ArrayList<String>();
        if (signal.read() < text.length()) {
            String ending = oneLine(text.substring(0, signal.read())).replaceFirst("^.*(.{30})$", "...$1");
            remarks.add("The model read only the first %s of %s characters, up to \"%s\"."
                    .formatted(signal.read(), text.length(), ending));
        }
        if (signal.weights().size() == Lime.MOST_WORDS) {
            remarks.add("Only the first %s different words are weighed.".formatted(Lime.MOST_WORDS));
        }
        return remarks;
    }

    private static String heading(Attribution signal) {
        return String.format(
                Locale.ROOT,
                "%s %.2f (%s; fit %.2f)",
                signal.signal(),
                signal.score(),
                signal.counted() ? "counts" : "does not count",
                signal.fit());
    }

    /** A post's control characters must not reach a terminal. */
    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Z}]+", " ");
    }
}
