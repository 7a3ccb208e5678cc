package org.tidewatch.scorer.engine;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import java.util.function.LongUnaryOperator;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.text.Preprocessing;
import org.tidewatch.scorer.text.TokenizerSpec;

/**
 * Text to token ids, by Hugging Face's tokenizers. Thread-safe.
 *
 * <p>It calls DJL's native methods directly, as their wrapper copies every token's text and span into Java.
 */
public final class Tokenizer implements AutoCloseable {
    /** Enough for more than twice the tokens that are kept, in ordinary text. */
    private static final int PREFIX_CHARS_PER_TOKEN = 16;

    /** Cutting a text changes at most the tokens of its last word, and WordPiece gives a word at most 100. */
    private static final int TOKENS_CHANGED_BY_CUT = 120;

    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    private final TokenizersLibrary library = NativeLibraries.tokenizers();
    private final ModelFile origin;
    private final Preprocessing preprocessing;
    private final LongUnaryOperator toModelId;
    private final int maxTokens;
    private final int vocabularySize;
    private final long handle;

    public Tokenizer(Checkpoint checkpoint, Preprocessing preprocessing) {
        this.preprocessing = preprocessing;
        origin = checkpoint.tokenizer().origin();
        toModelId = checkpoint.tokenizer().toModelId();
        maxTokens = checkpoint.maxTokens();
        vocabularySize = checkpoint.network() instanceof Network.Layers layers
                ? layers.encoder().words().rows()
                : Integer.MAX_VALUE;
        handle = load(library, checkpoint.tokenizer());
        library.setTruncation(handle, maxTokens, "LONGEST_FIRST", 0);
    }

    /** The library's handle of a tokenizer that never pads. */
    static long load(TokenizersLibrary library, TokenizerSpec spec) {
        long loaded;
        try {
            loaded = library.createTokenizerFromString(spec.json());
        } catch (RuntimeException e) {
            throw spec.origin().problem("is not a tokenizer: " + e.getMessage());
        }
        library.disablePadding(loaded);
        return loaded;
    }

    /** The ids that the whole text would give, from no more of a long text than decides them. */
    public long[] encode(String post) {
        String text = preprocessing.apply(post);
        for (long prefix = (long) maxTokens * PREFIX_CHARS_PER_TOKEN; ; prefix *= 8) {
            boolean whole = prefix >= text.length();
            long encoding = tokenize(whole ? text : text.substring(0, (int) prefix));
            try {
                if (whole || leastTokensDropped(encoding) >= TOKENS_CHANGED_BY_CUT) {
                    return checked(library.getTokenIds(encoding));
                }
            } finally {
                library.deleteEncoding(encoding);
            }
        }
    }

    private long tokenize(String text) {
        try {
            return library.encode(handle, withoutLoneSurrogates(text), true);
        } catch (RuntimeException e) {
            throw origin.problem("fails on a post: " + e.getMessage());
        }
    }

    /** Dropped tokens come in windows, all but the last full, and each with two control tokens. */
    private int leastTokensDropped(long encoding) {
        return (library.getOverflowCount(encoding) - 1) * (maxTokens - 2);
    }

    private long[] checked(long[] ids) {
        if (ids.length == 0) {
            throw origin.problem("adds no first token for the heads to read");
        }
        for (int i = 0; i < ids.length; i++) {
            long id = toModelId.applyAsLong(ids[i]);
            ids[i] = id;
            if (id >= vocabularySize) {
                throw origin.problem("gives token %d, but the model has only %d".formatted(id, vocabularySize));
            }
        }
        return ids;
    }

    /** One lone surrogate would make the native side misread every emoji in the text. */
    static String withoutLoneSurrogates(String text) {
        var clean = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int code = text.codePointAt(i);
            boolean lone = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
            clean.appendCodePoint(lone ? REPLACEMENT_CHARACTER : code);
            i += Character.charCount(code);
        }
        return clean.toString();
    }

    @Override
    public void close() {
        library.deleteTokenizer(handle);
    }
}
