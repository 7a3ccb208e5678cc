package org.tidewatch.scorer.steering;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.tidewatch.core.Digests;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.engine.Batches;
import org.tidewatch.scorer.engine.DecoderSource;
import org.tidewatch.scorer.engine.NativeLibraries;
import org.tidewatch.scorer.engine.Vocabulary;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.model.Decoder;

/** A GPT-2 on the CPU, with its own workers and native memory, which closing it frees. */
public final class LanguageModel implements AutoCloseable {
    public static final String DEFAULT = "openai-community/gpt2";

    /** Enough to spread the cost of fetching the weights. */
    private static final int BATCH_TEXTS = 32;

    /** Bounds a batch's cache, which takes 74 kB a token in the smallest GPT-2. */
    private static final int BATCH_TOKENS = 2048;

    private final DecoderSource source;
    private final Decoder decoder;
    private final boolean inBytes;
    private final int threads;
    private final Vocabulary vocabulary;
    private final Workers workers;
    private final Passes passes;

    private LanguageModel(DecoderSource source, boolean inBytes, int threads) {
        this.source = source;
        this.inBytes = inBytes;
        this.threads = threads;
        decoder = source.decoder();
        vocabulary = new Vocabulary(source.tokenizer(), decoder.words().rows());
        workers = new Workers(threads);
        passes = new Passes(decoder);
    }

    /**
     * Fetches a model if need be, and loads it.
     *
     * @param name a Hub id or a folder
     * @param inBytes whether its matrix products are in int8, or in fp32
     */
    public static LanguageModel open(String name, boolean inBytes, int threads, ModelAccess access) {
        NativeLibraries.preload();
        var model = new LanguageModel(DecoderSource.read(name, access), inBytes, threads);
        try {
            model.passes.load(inBytes, model.workers);
            return model;
        } catch (RuntimeException e) {
            model.close();
            throw e;
        }
    }

    /** One to cite: a Hub id has its commit. */
    public String name() {
        return source.name();
    }

    /** Changes whenever its hidden states could. */
    public String fingerprint() {
        return Digests.shortId(new TreeMap<>(source.checksums()).toString(), String.valueOf(inBytes));
    }

    /** The most that a prompt and its continuation may have together. */
    public int mostTokens() {
        return decoder.positions().rows() - 1;
    }

    public int[] encode(String text) {
        return vocabulary.encode(text);
    }

    public String spell(int token) {
        return vocabulary.spell(token);
    }

    /**
     * A continuation of each prompt, in order. Each is one line of text.
     *
     * @param progress is told how many are done, on any thread
     */
    public List<Continuation> write(List<Prompt> prompts, Guidance guidance, IntConsumer progress) {
        var writer = new BatchWriter(passes, vocabulary, this::isAllowed, guidance);
        var written = new Continuation[prompts.size()];
        var done = new AtomicInteger();
        workers.forEach(batchesOf(prompts), batch -> {
            List<Continuation> texts =
                    writer.write(batch.stream().map(prompts::get).toList());
            for (int i = 0; i < batch.size(); i++) {
                written[batch.get(i)] = texts.get(i);
            }
            progress.accept(done.addAndGet(batch.size()));
        });
        return Arrays.asList(written);
    }

    /** Prompts of about one length go together, in batches that keep every worker busy to the end. */
    private List<List<Integer>> batchesOf(List<Prompt> prompts) {
        List<Integer> order = IntStream.range(0, prompts.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> -prompts.get(i).tokens().length))
                .toList();
        int longest = prompts.stream()
                .mapToInt(prompt -> 1 + prompt.tokens().length + prompt.length())
                .max()
                .orElse(1);
        int most = Math.max(1, Math.min(BATCH_TEXTS, BATCH_TOKENS / longest));
        double batches = threads * Math.ceil((double) prompts.size() / most / threads);
        return Batches.split(order, (int) Math.max(1, Math.ceil(prompts.size() / Math.max(1, batches))));
    }

    /** Not a line break, a control token, or a part of a character. */
    private boolean isAllowed(int token) {
        String spelling = vocabulary.spell(token);
        for (int i = 0; i < spelling.length(); i++) {
            if (Character.isISOControl(spelling.charAt(i)) || spelling.charAt(i) == '\uFFFD') {
                return false;
            }
        }
        return token != decoder.boundary() && !spelling.isEmpty();
    }

    @Override
    public void close() {
        workers.close();
        passes.close();
        vocabulary.close();
    }
}
