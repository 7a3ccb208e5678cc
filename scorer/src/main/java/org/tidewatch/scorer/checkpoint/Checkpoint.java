package org.tidewatch.scorer.checkpoint;

import java.util.List;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.text.TokenizerSpec;

/**
 * A model's files, read and checked.
 *
 * @param modelType as {@code config.json} names its architecture
 * @param classifiers none for a plain encoder
 * @param languages none unless the files name them
 */
public record Checkpoint(
        ModelFolder folder,
        String modelType,
        TokenizerSpec tokenizer,
        int maxTokens,
        Network network,
        List<Classifier> classifiers,
        List<String> languages) {

    public enum Purpose {
        SCORES,
        EMBEDDINGS,
        /** The logits and then the embedding, from one pass. Only Tidewatch's own models have both. */
        BOTH
    }

    /** The two folders are the same, unless the model was published with no tokenizer. */
    public static Checkpoint read(ModelFolder folder, ModelFolder tokenizerFolder, Purpose purpose) {
        return new CheckpointReader(folder, purpose).read(tokenizerFolder);
    }

    public Classifier classifierFor(Task task) {
        if (classifiers.isEmpty()) {
            throw folder.problem("it has no head that classifies texts, so it can give embeddings but no scores");
        }
        return classifiers.stream()
                .filter(classifier -> classifier.task() == null || classifier.task() == task)
                .findFirst()
                .orElseThrow(() -> folder.problem(ModelFolder.CONFIG + " lists no " + task.id() + " head"));
    }

    /** Asks for the files that its embeddings would need too, so that they can be made offline. */
    public void fetchForEmbeddings() {
        SentenceSettings.FILES.forEach(folder::find);
    }

    public Checkpoint readingAtMost(int tokens) {
        return new Checkpoint(
                folder, modelType, tokenizer, Math.min(maxTokens, tokens), network, classifiers, languages);
    }
}
