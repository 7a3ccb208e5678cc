package org.tidewatch.research.concepts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.research.evaluation.TextTable;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/** What one threshold catches among posts, and what others would. It keeps only a few texts, and no post's id. */
public final class ThresholdReport {
    private static final double[] OTHER_DEVIATIONS = {-1, -0.5, 0, 0.5, 1};
    private static final int CHARACTERS_SHOWN = 160;

    private record Example(float score, float margin, String text) {}

    private final String signal;
    private final double deviations;
    private final Label inUse;
    private final List<Label> tried;
    private final int examples;
    private final long[] caught = new long[OTHER_DEVIATIONS.length];
    private final NavigableMap<Integer, Long> byThousandth = new TreeMap<>();
    private final NavigableSet<Example> atRandom =
            orderedBy(post -> new SplittableRandom(post.text().hashCode()).nextDouble());
    private final NavigableSet<Example> justAbove = orderedBy(Example::margin);
    private final NavigableSet<Example> justBelow = orderedBy(post -> -post.margin());
    private long posts;

    public ThresholdReport(String signal, Concept.Side side, double deviations, int examples) {
        this.signal = signal;
        this.deviations = deviations;
        this.inUse = side.everyday().label(side.label(), deviations);
        this.tried = Arrays.stream(OTHER_DEVIATIONS)
                .mapToObj(more -> side.everyday().label(side.label(), deviations + more))
                .toList();
        this.examples = examples;
    }

    public void add(float score, Passage post) {
        posts++;
        float shift = inUse.thresholdIn(post.language()) - inUse.threshold();
        byThousandth.merge((int) Math.floor(1000.0 * (score - shift)), 1L, Long::sum);
        for (int i = 0; i < caught.length; i++) {
            caught[i] += score >= tried.get(i).thresholdIn(post.language()) ? 1 : 0;
        }
        float margin = score - inUse.thresholdIn(post.language());
        for (NavigableSet<Example> kept : margin >= 0 ? List.of(atRandom, justAbove) : List.of(justBelow)) {
            kept.add(new Example(score, margin, post.text()));
            if (kept.size() > examples) {
                kept.pollLast();
            }
        }
    }

    public String report() {
        var table = new TextTable().row(signal, "Deviations", "Threshold", "Posts", "Share");
        for (int i = 0; i < caught.length; i++) {
            table.row(
                    OTHER_DEVIATIONS[i] == 0 ? "  in use" : "",
                    String.format(Locale.ROOT, "%.2f", deviations + OTHER_DEVIATIONS[i]),
                    String.format(Locale.ROOT, "%.3f", tried.get(i).threshold()),
                    String.format(Locale.ROOT, "%,d", caught[i]),
                    String.format(Locale.ROOT, "%.2f%%", 100.0 * caught[i] / Math.max(1, posts)));
        }
        return table
                + (inUse.shifts().isEmpty()
                        ? ""
                        : "\nEach language's threshold is shifted to fit its own everyday posts.")
                + listing("Caught, at random", atRandom)
                + listing("Only just caught", justAbove)
                + listing("Only just missed", justBelow);
    }

    public Panel panel() {
        var points = new ArrayList<Panel.Point>();
        long reaching = posts;
        for (var bin : byThousandth.entrySet()) {
            points.add(Panel.Point.of("", bin.getKey() / 1000.0, 100.0 * reaching / posts));
            reaching -= bin.getValue();
        }
        return new Panel.Lines(signal, "Threshold", "Posts caught, %", points, inUse.threshold());
    }

    private static String listing(String title, NavigableSet<Example> posts) {
        var lines = new StringBuilder(posts.isEmpty() ? "" : "\n" + title + ":");
        for (Example post : posts) {
            String line = post.text().replaceAll("[\\p{Cc}\\p{Z}]+", " ");
            String shown = line.replaceFirst("^(.{" + CHARACTERS_SHOWN + "}).+", "$1...");
            lines.append(String.format(Locale.ROOT, "\n  %.3f  ", post.score())).append(shown);
        }
        return lines.toString();
    }

    private static NavigableSet<Example> orderedBy(ToDoubleFunction<Example> key) {
        return new TreeSet<>(Comparator.comparingDouble(key).thenComparing(Example::text));
    }
}
