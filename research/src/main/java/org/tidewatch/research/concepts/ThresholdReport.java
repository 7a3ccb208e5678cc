package org.tidewatch.research.concepts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.research.evaluation.TextTable;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.scoring.ExamplePosts;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/** What one threshold catches among posts, and what others would. It keeps only a few texts, and no post's id. */
public final class ThresholdReport {
    private static final double[] OTHER_DEVIATIONS = {-1, -0.5, 0, 0.5, 1};

    private final String signal;
    private final double deviations;
    private final Label inUse;
    private final List<Label> tried;

    private final long[] caught = new long[OTHER_DEVIATIONS.length];
    private final NavigableMap<Integer, Long> byThousandth = new TreeMap<>();
    private final ExamplePosts atRandom;
    private final ExamplePosts justAbove;
    private final ExamplePosts justBelow;
    private long posts;
    private long withWord;

    ThresholdReport(String signal, Concept.Side side, double deviations, int examples) {
        this.signal = signal;
        this.deviations = deviations;
        this.inUse = side.at(deviations);
        this.tried = Arrays.stream(OTHER_DEVIATIONS)
                .mapToObj(more -> side.at(deviations + more))
                .toList();
        atRandom = new ExamplePosts(examples);
        justAbove = new ExamplePosts(examples);
        justBelow = new ExamplePosts(examples);
    }

    /** A post that has one of the label's words counts whatever its score. */
    void add(float score, boolean hasWord, Passage post) {
        posts++;
        for (int i = 0; i < caught.length; i++) {
            caught[i] += hasWord || score >= tried.get(i).thresholdIn(post.language()) ? 1 : 0;
        }
        float margin = score - inUse.thresholdIn(post.language());
        if (hasWord || margin >= 0) {
            atRandom.offerAtRandom(score, post);
        }
        if (hasWord) {
            withWord++;
            return;
        }
        float shift = inUse.thresholdIn(post.language()) - inUse.threshold();
        byThousandth.merge((int) Math.floor(1000.0 * (score - shift)), 1L, Long::sum);
        (margin >= 0 ? justAbove : justBelow).offer(Math.abs(margin), score, post);
    }

    public String text() {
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
                + (inUse.words().isEmpty()
                        ? ""
                        : String.format(
                                Locale.ROOT, "\nPosts with a seed, which count at any threshold: %,d.", withWord))
                + ExamplePosts.listing("Caught, at random", atRandom.list())
                + ExamplePosts.listing("Only just caught", justAbove.list())
                + ExamplePosts.listing("Only just missed", justBelow.list());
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
}
