package org.tidewatch.scorer.checkpoint;

import java.util.List;
import java.util.Optional;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.model.Encoder.Pooling;

/** What Sentence Transformers saves beside an encoder. Without it, an embedding is the mean of the tokens' states. */
record SentenceSettings(Pooling pooling, Optional<Integer> maxTokens) {
    static final SentenceSettings USUAL = new SentenceSettings(Pooling.MEAN, Optional.empty());

    private static final String DENSE = "2_Dense/config.json";
    private static final String POOLING = "1_Pooling/config.json";
    private static final String LENGTH = "sentence_bert_config.json";
    static final List<String> FILES = List.of(DENSE, POOLING, LENGTH);

    static SentenceSettings in(ModelFolder folder) {
        if (folder.findForCertain(DENSE).isPresent()) {
            throw folder.problem("it has a dense layer after its pooling, which is not supported");
        }
        return new SentenceSettings(
                folder.findForCertain(POOLING).map(file -> pooling(file.json())).orElse(Pooling.MEAN),
                folder.findForCertain(LENGTH)
                        .map(ModelFile::json)
                        .filter(config -> config.has("max_seq_length"))
                        .map(config -> config.positive("max_seq_length")));
    }

    private static Pooling pooling(JsonObject config) {
        List<String> modes = config.has("pooling_mode")
                ? List.of(config.text("pooling_mode"))
                : config.fields().stream()
                        .filter(field -> field.startsWith("pooling_mode_") && config.flag(field, false))
                        .toList();
        return switch (String.join(" ", modes)) {
            case "mean", "pooling_mode_mean_tokens" -> Pooling.MEAN;
            case "cls", "pooling_mode_cls_token" -> Pooling.FIRST;
            default -> throw config.problem().apply("asks for " + modes + "; use the mean or the first token");
        };
    }
}
