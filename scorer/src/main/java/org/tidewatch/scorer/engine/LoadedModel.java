package org.tidewatch.scorer.engine;

import java.nio.LongBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.text.Preprocessing;

/** One network with its tokenizer, loaded. Thread-safe. */
public final class LoadedModel implements AutoCloseable {
    private static final int TEXTS_PER_JOB = 32;

    private interface Runner {
        void run(List<Integer> posts, long[][] tokens, Workers workers, float[][] rows);
    }

    private final ModelFolder folder;
    private final Tokenizer tokenizer;
    private final Function<String, long[]> encoder;
    private final Runner runner;
    private final Runnable release;

    LoadedModel(ModelSpec spec, Processor processor) {
        Checkpoint checkpoint = spec.source().checkpoint();
        Network network = spec.network();
        folder = checkpoint.folder();
        tokenizer = new Tokenizer(checkpoint, spec.preprocessing());
        boolean byWord = spec.source().name().equals(ModelChoice.DEFAULT) && spec.preprocessing() == Preprocessing.NONE;
        encoder = byWord ? new WordCache(tokenizer::encode, checkpoint.maxTokens())::encode : tokenizer::encode;
        try {
            if (network instanceof Network.Layers layers) {
                var session = new Session(spec.graphOf(layers, processor.layout()), processor);
                runner = (posts, tokens, workers, rows) ->
                        session.forEach(posts, i -> tokens[i], workers, (i, row) -> rows[i] = row);
                release = session::close;
            } else {
                var graph = new ExportedGraph((Network.Onnx) network, processor);
                runner = (posts, tokens, workers, rows) -> workers.forEach(posts, i -> rows[i] = graph.run(tokens[i]));
                release = graph::close;
            }
        } catch (RuntimeException e) {
            tokenizer.close();
            throw e;
        }
    }

    /** A row of logits, or an embedding, for each text. */
    public float[][] run(List<String> texts, Workers workers) {
        return run(tokenize(texts, workers), workers);
    }

    /** In a form that can be compared. */
    public LongBuffer tokensOf(String text) {
        return LongBuffer.wrap(encoder.apply(text));
    }

    public long[][] tokenize(List<String> texts, Workers workers) {
        List<Integer> posts = IntStream.range(0, texts.size()).boxed().toList();
        var tokens = new long[texts.size()][];
        workers.forEach(
                Batches.split(posts, TEXTS_PER_JOB), job -> job.forEach(i -> tokens[i] = encoder.apply(texts.get(i))));
        return tokens;
    }

    public float[][] run(long[][] tokens, Workers workers) {
        var rows = new float[tokens.length][];
        runner.run(IntStream.range(0, tokens.length).boxed().toList(), tokens, workers, rows);
        for (float[] row : rows) {
            requireFinite(row);
        }
        return rows;
    }

    /** Such a row would count toward nothing, and pass for a post that was scored. */
    private void requireFinite(float[] row) {
        for (float value : row) {
            if (!Float.isFinite(value)) {
                throw folder.problem("it gave NaN or infinity for a post; try the precision fp32");
            }
        }
    }

    @Override
    public void close() {
        tokenizer.close();
        release.run();
    }
}
