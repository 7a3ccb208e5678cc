package org.tidewatch.scorer.asked;

import static java.util.Objects.requireNonNullElse;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.scorer.calibration.Int8Error;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.engine.LoadedModel;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.engine.Tokenizer;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.model.Activations;
import org.tidewatch.scorer.text.Preprocessing;

/**
 * Asks a model of natural language inference whether a post implies each label's description (Yin et al. 2019).
 * Exclusive labels share out their logits of entailment; an independent one weighs entailment against contradiction.
 * Beside a label for the rest every label is weighed in that way, and the rest wins if none reaches even odds.
 */
final class Entailment implements AskedScorer {
    /** The places of two logits in a row. */
    private record Verdicts(int entailment, int contradiction) {
        static Verdicts of(Checkpoint checkpoint) {
            List<String> outputs = checkpoint.classifiers().isEmpty()
                    ? List.of()
                    : checkpoint.classifiers().get(0).outputs();
            int entailment = find(outputs, name -> name.startsWith("entail"));
            int contradiction = find(outputs, name -> name.startsWith("contradict") || name.matches("no[nt].entail.*"));
            if (entailment < 0 || contradiction < 0) {
                throw checkpoint
                        .folder()
                        .problem("it is no entailment model: the id2label of config.json must name entailment, and"
                                + " contradiction or not_entailment");
            }
            return new Verdicts(entailment, contradiction);
        }

        private static int find(List<String> outputs, Predicate<String> wanted) {
            return IntStream.range(0, outputs.size())
                    .filter(output -> wanted.test(outputs.get(output).toLowerCase(Locale.ROOT)))
                    .findFirst()
                    .orElse(-1);
        }
    }

    private final LoadedModel model;
    private final PairLayout layout;
    private final Verdicts verdicts;
    private final int labels;
    private final boolean exclusive;

    /** The place of the label for the rest, or -1. */
    private final int rest;

    private Entailment(
            LoadedModel model, PairLayout layout, Verdicts verdicts, CustomSignal signal, @Nullable String restLabel) {
        rest = signal.labels().stream()
                .map(CustomSignal.Label::name)
                .toList()
                .indexOf(requireNonNullElse(restLabel, ""));
        this.model = model;
        this.layout = layout;
        this.verdicts = verdicts;
        labels = signal.labels().size();
        exclusive = signal.output() == CustomSignal.Output.SOFTMAX;
    }

    static Ready prepare(CustomSignal signal, Method.Asked method, PrecisionChooser chooser) {
        ModelSource source = ModelSource.read(method.model(), Purpose.SCORES, chooser.access());
        Checkpoint checkpoint = source.checkpoint();
        Verdicts verdicts = Verdicts.of(checkpoint);
        Preprocessing preprocessing = checkpoint.tokenizer().settings().preprocessing();
        ModelSpec fitted = chooser.fit(ModelSpec.inFp32(source, preprocessing), Int8Error.OF_ALL_LOGITS);
        PairLayout layout;
        try (var tokenizer = new Tokenizer(checkpoint, preprocessing)) {
            layout = new PairLayout(
                    checkpoint, method.prompts().stream().map(tokenizer::encode).toList());
        }
        return new Ready(
                new Method.Asked(method.kind(), source.name(), method.prompts(), method.options()),
                Digests.shortId(fitted.digest(), EncoderGraph.VERSION + " " + chooser.device()),
                processor -> new Entailment(
                        fitted.in(fitted.arithmetic(), layout.adapt(fitted.network()))
                                .load(processor),
                        layout,
                        verdicts,
                        signal,
                        method.options().get(Method.Asked.REST)));
    }

    @Override
    public List<float @Nullable []> score(List<String> texts, Workers workers) {
        long[][] pairs = Arrays.stream(model.tokenize(texts, workers))
                .flatMap(post -> layout.pairsOf(post).stream())
                .toArray(long[][]::new);
        float[][] logits = model.run(pairs, workers);
        var rows = new ArrayList<float @Nullable []>();
        for (int first = 0; first < logits.length; first += labels) {
            var odds = new float[labels];
            for (int label = 0; label < labels; label++) {
                float[] row = logits[first + label];
                odds[label] = label == rest
                        ? 0
                        : row[verdicts.entailment()] - (exclusive && rest < 0 ? 0 : row[verdicts.contradiction()]);
            }
            rows.add(Activations.probabilities(odds, 0, labels, exclusive));
        }
        return rows;
    }

    @Override
    public Object inputOf(String text) {
        return layout.pairsOf(model.tokensOf(text).array()).stream()
                .map(LongBuffer::wrap)
                .toList();
    }

    @Override
    public void close() {
        model.close();
    }
}
