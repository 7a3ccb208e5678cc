package org.tidewatch.scorer.text;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.LinkedHashMap;
import java.util.function.LongUnaryOperator;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.files.ModelFile;

/** The tokenizer of RoBERTa and GPT-2, from {@code vocab.json} and {@code merges.txt}. */
final class ByteLevelBpe {
    private ByteLevelBpe() {}

    static TokenizerSpec read(ModelFile vocabularyFile, ModelFile mergesFile, TokenizerSettings settings) {
        TokenizerJson json = begin(vocabularyFile, mergesFile, settings);
        json.robertaControlTokens(false);
        return json.finish(LongUnaryOperator.identity());
    }

    /** With no control tokens, and with the way back from tokens to text. */
    static TokenizerSpec readForWriting(ModelFile vocabularyFile, ModelFile mergesFile, TokenizerSettings settings) {
        TokenizerJson json = begin(vocabularyFile, mergesFile, settings);
        json.part("decoder", "ByteLevel").put("add_prefix_space", false).put("trim_offsets", true);
        return json.finish(LongUnaryOperator.identity());
    }

    private static TokenizerJson begin(ModelFile vocabularyFile, ModelFile mergesFile, TokenizerSettings settings) {
        JsonObject ids = vocabularyFile.json();
        var vocabulary = new LinkedHashMap<String, Integer>();
        ids.fields().forEach(token -> vocabulary.put(token, ids.index(token)));
        var json = new TokenizerJson(mergesFile, settings, vocabulary);
        json.part("pre_tokenizer", "ByteLevel")
                .put("add_prefix_space", settings.config().flag("add_prefix_space", false))
                .put("trim_offsets", true);
        ArrayNode merges = json.modelWithVocabulary("BPE").putArray("merges");
        mergesFile.lines().stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("#version"))
                .forEach(merges::add);
        // Besides bytes and control tokens, nearly every token is the result of a merge.
        if (merges.size() < 0.99 * (ids.fields().size() - 300)) {
            throw mergesFile.problem("is truncated: it has %d merges for %d tokens"
                    .formatted(merges.size(), ids.fields().size()));
        }
        return json;
    }
}
