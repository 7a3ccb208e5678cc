package org.tidewatch.app.cli.research.concepts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.ingest.Item;
import org.tidewatch.research.concepts.Concept;
import org.tidewatch.research.concepts.ThresholdReport;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.Method;

/** A row for each post and concept, with the score and the decision that a replay would give it. */
final class ConceptTable {
    private static final int BATCH = 4096;

    private record Measure(CustomSignal signal, LinearMap map, List<ThresholdReport> catches) {}

    private record Waiting(String id, Passage passage) {}

    private final Embedder embedder;
    private final boolean withText;
    private final List<Measure> measures = new ArrayList<>();
    private final List<Waiting> batch = new ArrayList<>();
    private @Nullable QueryMatcher query;
    private long posts;
    private long blank;
    private long unread;

    ConceptTable(Embedder embedder, boolean withText) {
        this.embedder = embedder;
        this.withText = withText;
    }

    /** All signals must read the same posts. */
    void measure(Concept concept, CustomSignal signal, double deviations, int examples) {
        List<ThresholdReport> catches = concept.sides().stream()
                .map(side -> new ThresholdReport(signal.name() + "." + side.label(), side, deviations, examples))
                .toList();
        query = signal.query() == null ? null : QueryMatcher.of(signal.query());
        measures.add(new Measure(signal, new LinearMap((Method.Linear) signal.method(), signal.output()), catches));
    }

    List<String> header() {
        return List.of("id", "concept", "score", "signal", "text").subList(0, withText ? 5 : 4);
    }

    void add(Item.RawPost post, TidyCsv csv) {
        batch.add(new Waiting(post.id(), PostFiles.passageOf(post)));
        if (batch.size() == BATCH) {
            flush(csv);
        }
    }

    void flush(TidyCsv csv) {
        List<String> texts = batch.stream()
                .map(Waiting::passage)
                .filter(this::isRead)
                .map(Passage::text)
                .distinct()
                .toList();
        var embeddings = new HashMap<String, float[]>();
        for (float[] embedding : embedder.embed(texts)) {
            embeddings.put(texts.get(embeddings.size()), embedding);
        }
        for (Waiting post : batch) {
            String text = post.passage().text();
            float[] embedding = isRead(post.passage()) ? embeddings.get(text) : null;
            posts++;
            blank += text.isBlank() ? 1 : 0;
            unread += embedding == null && !text.isBlank() ? 1 : 0;
            for (Measure measure : measures) {
                Object[] cells = {post.id(), measure.signal().name(), "", "", text};
                if (embedding != null) {
                    float[] scores = measure.map().scores(embedding);
                    cells[2] = (double) scores[0];
                    cells[3] = String.join(
                            " ", measure.signal().decide(scores, post.passage().language()));
                    for (int label = 0; label < scores.length; label++) {
                        measure.catches().get(label).add(scores[label], post.passage());
                    }
                }
                csv.row(Arrays.copyOf(cells, header().size()));
            }
        }
        batch.clear();
    }

    String report() {
        var parts = new ArrayList<>(List.of(account()));
        catches().forEach(each -> parts.add(each.report()));
        return String.join("\n\n", parts);
    }

    Plot plot() {
        return new Plot(
                "What each threshold would catch",
                List.of(account(), "The rule marks the threshold in use."),
                catches().stream().map(ThresholdReport::panel).toList());
    }

    private List<ThresholdReport> catches() {
        return measures.stream().flatMap(measure -> measure.catches().stream()).toList();
    }

    private String account() {
        return String.format(Locale.ROOT, "Posts scored: %,d of %,d.", posts - blank - unread, posts)
                + (blank == 0 ? "" : String.format(Locale.ROOT, " With no text: %,d.", blank))
                + (unread == 0 ? "" : String.format(Locale.ROOT, " Outside --language or --query: %,d.", unread));
    }

    private boolean isRead(Passage passage) {
        return !passage.text().isBlank()
                && measures.get(0).signal().covers(passage.language())
                && (query == null || query.matches(passage));
    }
}
