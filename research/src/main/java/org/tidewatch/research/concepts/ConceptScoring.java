package org.tidewatch.research.concepts;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.NewSignal;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.SignalRule;

/** Makes signals of concepts, and scores posts with all of them in one pass of the encoder. */
final class ConceptScoring {
    private static final int BATCH = 4096;
    private static final int USUAL_EXAMPLES = 3;

    private record Measure(CustomSignal signal, SignalRule rule, LinearMap map, List<ThresholdReport> thresholds) {}

    private final Embedder embedder;
    private final Consumer<ConceptScore> rows;
    private final List<Measure> measures = new ArrayList<>();
    private final List<TextSource.Ready> batch = new ArrayList<>();
    private long posts;
    private long blank;
    private long unread;

    private ConceptScoring(Embedder embedder, Consumer<ConceptScore> rows) {
        this.embedder = embedder;
        this.rows = rows;
    }

    /** The everyday posts on which the thresholds are set. */
    static BaselinePosts baselineFor(
            ConceptSettings settings, EncoderChoice encoder, Embedder embedder, ProgressListener progress) {
        List<String> languages = settings.signal().languagesGiven(encoder.languages());
        var baseline = BaselinePosts.in(languages, embedder::embed);
        if (!baseline.embeddings().keySet().containsAll(languages)) {
            progress.note("The threshold is set on everyday posts in %s. Check it on posts in any other language."
                    .formatted(String.join(", ", baseline.embeddings().keySet())));
        }
        return baseline;
    }

    /** Each signal has the name of its concept. */
    static ConceptResult run(
            List<Concept> concepts,
            ConceptSettings settings,
            double usualDeviations,
            EncoderChoice encoder,
            Embedder embedder,
            TextSource source,
            Consumer<ConceptScore> rows) {
        double deviations = requireNonNullElse(settings.deviations(), usualDeviations);
        int examples = requireNonNullElse(settings.examples(), concepts.size() == 1 ? USUAL_EXAMPLES : 0);
        var scoring = new ConceptScoring(embedder, rows);
        for (Concept concept : concepts) {
            NewSignal asked = settings.signal();
            Method.Linear method = concept.method(embedder.id());
            CustomSignal signal = new NewSignal(
                            concept.name(),
                            asked.description().isEmpty() ? concept.description() : asked.description(),
                            asked.languages(),
                            asked.query(),
                            asked.remake())
                    .with(
                            Output.PLAIN,
                            concept.labels(deviations),
                            encoder.languages(),
                            method,
                            concept.words(),
                            Map.of("threshold", deviations + " standard deviations from everyday posts"));
            scoring.measures.add(new Measure(
                    signal,
                    new SignalRule(signal),
                    new LinearMap(method, signal.output()),
                    concept.sides().stream()
                            .map(side ->
                                    new ThresholdReport(signal.name() + "." + side.label(), side, deviations, examples))
                            .toList()));
        }
        source.read(scoring::add, () -> {});
        scoring.flush();
        return new ConceptResult(
                scoring.measures.stream().map(Measure::signal).toList(),
                scoring.posts,
                scoring.blank,
                scoring.unread,
                scoring.measures.stream()
                        .flatMap(measure -> measure.thresholds().stream())
                        .toList());
    }

    private void add(TextSource.Text post) {
        batch.add(new TextSource.Ready(post.id(), post.passage()));
        if (batch.size() == BATCH) {
            flush();
        }
    }

    private void flush() {
        Cancellation.check();
        // The signals share their languages and their query.
        SignalRule rule = measures.get(0).rule();
        List<String> texts = batch.stream()
                .map(TextSource.Ready::passage)
                .filter(rule::reads)
                .map(Passage::text)
                .distinct()
                .toList();
        var embeddings = new HashMap<String, float[]>();
        for (float[] embedding : embedder.embed(texts)) {
            embeddings.put(texts.get(embeddings.size()), embedding);
        }
        for (TextSource.Ready post : batch) {
            String text = post.passage().text();
            float[] embedding = rule.reads(post.passage()) ? embeddings.get(text) : null;
            posts++;
            blank += text.isBlank() ? 1 : 0;
            unread += embedding == null && !text.isBlank() ? 1 : 0;
            for (Measure measure : measures) {
                rows.accept(
                        embedding == null
                                ? new ConceptScore(
                                        post.id(),
                                        measure.signal().name(),
                                        null,
                                        List.of(),
                                        post.passage().textToShow())
                                : score(measure, post, embedding));
            }
        }
        batch.clear();
    }

    private static ConceptScore score(Measure measure, TextSource.Ready post, float[] embedding) {
        float[] scores = measure.map().scores(embedding);
        for (int label = 0; label < scores.length; label++) {
            measure.thresholds()
                    .get(label)
                    .add(scores[label], measure.rule().hasWordOf(label, post.passage()), post.passage());
        }
        return new ConceptScore(
                post.id(),
                measure.signal().name(),
                (double) scores[0],
                measure.rule().decide(scores, post.passage()),
                post.passage().textToShow());
    }
}
