package org.tidewatch.scorer.text;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;

/**
 * A tokenizer in the format of {@code tokenizer.json}.
 *
 * @param origin the file to blame for it
 * @param toModelId turns its ids into the model's
 * @param settings what {@code tokenizer_config.json} adds
 */
public record TokenizerSpec(ModelFile origin, String json, LongUnaryOperator toModelId, TokenizerSettings settings) {
    /** A folder's {@code tokenizer.json}, or else one made from its older files as {@code transformers} makes it. */
    public static Optional<TokenizerSpec> in(ModelFolder folder, String modelType, int modelTokens) {
        var settings = TokenizerSettings.in(folder, modelTokens);
        // Some copies of BERTweet have a tokenizer.json too, which transformers never reads.
        return folder.find("bpe.codes")
                .map(codes -> FastBpe.read(folder.require("vocab.txt"), codes, settings))
                .or(() -> folder.find("tokenizer.json")
                        .map(file -> new TokenizerSpec(file, file.text(), LongUnaryOperator.identity(), settings)))
                .or(() -> folder.find("merges.txt")
                        .map(merges -> ByteLevelBpe.read(folder.require("vocab.json"), merges, settings)))
                .or(() -> folder.find("sentencepiece.bpe.model")
                        .map(file -> SentencePiece.read(file, modelType, settings)))
                .or(() -> folder.find("vocab.txt").map(file -> WordPiece.read(file, settings)));
    }

    /** That of a GPT-2, which also turns tokens into text. */
    public static TokenizerSpec forWriting(ModelFolder folder, int modelTokens) {
        var settings = TokenizerSettings.in(folder, modelTokens);
        return folder.find("tokenizer.json")
                .map(file -> new TokenizerSpec(file, file.text(), LongUnaryOperator.identity(), settings))
                .or(() -> folder.find("merges.txt")
                        .map(merges -> ByteLevelBpe.readForWriting(folder.require("vocab.json"), merges, settings)))
                .orElseThrow(() -> folder.problem("tokenizer.json is missing, and so is merges.txt"));
    }
}
