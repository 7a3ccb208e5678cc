package org.tidewatch.scorer.engine;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.text.TokenizerSpec;

/** A language model's way from text to tokens and back. It adds no control tokens. Thread-safe. */
public final class Vocabulary implements AutoCloseable {
    private final TokenizersLibrary library = NativeLibraries.tokenizers();
    private final ModelFile origin;
    private final long handle;
    private final AtomicReferenceArray<String> spellings;

    /** @param size how many tokens the model knows */
    public Vocabulary(TokenizerSpec spec, int size) {
        origin = spec.origin();
        handle = Tokenizer.load(library, spec);
        library.disableTruncation(handle);
        spellings = new AtomicReferenceArray<>(size);
    }

    public int[] encode(String text) {
        long encoding = library.encode(handle, Tokenizer.withoutLoneSurrogates(text), false);
        try {
            int[] tokens = Arrays.stream(library.getTokenIds(encoding))
                    .mapToInt(Math::toIntExact)
                    .toArray();
            if (Arrays.stream(tokens).anyMatch(token -> token >= spellings.length())) {
                throw origin.problem("has more tokens than the model's " + spellings.length());
            }
            return tokens;
        } finally {
            library.deleteEncoding(encoding);
        }
    }

    /** Empty for a control token. A part of a character is spelled as U+FFFD. */
    public String spell(int token) {
        String spelling = spellings.get(token);
        if (spelling == null) {
            spelling = library.decode(handle, new long[] {token}, true);
            spellings.set(token, spelling);
        }
        return spelling;
    }

    @Override
    public void close() {
        library.deleteTokenizer(handle);
    }
}
