package org.tidewatch.scorer.checkpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Encoder.Pooling;
import org.tidewatch.scorer.text.TokenizerSpec;
import org.tidewatch.scorer.weights.Weights;

/** Tells the kinds of checkpoint apart: Tidewatch's own, a published classifier, a plain encoder, and ONNX. */
final class CheckpointReader {
    private static final int FORMAT = 1;
    private static final int MIN_TOKENS = 8;
    private static final int USUAL_TOKENS = 512;
    private static final List<String> ONNX_FILES = List.of("model.onnx", "onnx/model.onnx");

    private final ModelFolder folder;
    private final Purpose purpose;
    private final JsonObject config;
    private final String modelType;
    private final @Nullable JsonObject own;
    private final List<Classifier> classifiers = new ArrayList<>();

    CheckpointReader(ModelFolder folder, Purpose purpose) {
        this.folder = folder;
        this.purpose = purpose;
        this.config = folder.require(ModelFolder.CONFIG).json();
        this.modelType = config.text("model_type", "bert");
        this.own = config.has("tidewatch") ? config.object("tidewatch") : null;
        if (own != null && own.positive("format") != FORMAT) {
            throw config.problem()
                    .apply("is in format %d; this version reads format %d".formatted(own.positive("format"), FORMAT));
        }
    }

    /** Weights are asked for last, so a cache that holds them holds all the rest. */
    Checkpoint read(ModelFolder tokenizerFolder) {
        int modelTokens = config.has("vocab_size") ? config.positive("vocab_size") : 0;
        TokenizerSpec tokenizer = TokenizerSpec.in(tokenizerFolder, modelType, modelTokens)
                .orElseThrow(
                        () -> tokenizerFolder.problem("tokenizer.json is missing, and so are vocab.txt, merges.txt,"
                                + " bpe.codes and sentencepiece.bpe.model"));
        SentenceSettings sentences =
                purpose == Purpose.EMBEDDINGS && own == null ? SentenceSettings.in(folder) : SentenceSettings.USUAL;
        Network network = Architecture.of(modelType)
                .flatMap(architecture -> Weights.in(folder)
                        .map(weights -> layers(new EncoderReader(config, weights, architecture), sentences)))
                .orElseGet(() -> onnx(sentences));
        int wanted = sentences.maxTokens().or(tokenizer.settings()::maxTokens).orElse(USUAL_TOKENS);
        return new Checkpoint(
                folder,
                modelType,
                tokenizer,
                maxTokens(network, wanted),
                network,
                List.copyOf(classifiers),
                own == null ? List.of() : own.texts("languages"));
    }

    private Network layers(EncoderReader reader, SentenceSettings sentences) {
        if (own != null) {
            var readouts = new ArrayList<>(purpose == Purpose.EMBEDDINGS ? List.of() : ownHeads(own, reader));
            if (purpose != Purpose.SCORES) {
                readouts.add(reader.readout("embedding"));
            }
            return new Network.Layers(reader.encoder(Pooling.FIRST, null), readouts);
        }
        if (purpose == Purpose.EMBEDDINGS || !reader.classifiesTexts()) {
            return new Network.Layers(reader.encoder(sentences.pooling(), null), List.of());
        }
        Linear logits = reader.outputLayer();
        classifiers.add(Classifier.published(config, logits.weight().rows()));
        return new Network.Layers(reader.encoder(Pooling.FIRST, reader.hiddenLayer()), List.of(logits));
    }

    private List<Linear> ownHeads(JsonObject settings, EncoderReader reader) {
        var readouts = new ArrayList<Linear>();
        int first = 0;
        for (Task task : Task.values()) {
            Optional<JsonObject> head = settings.objects("heads").stream()
                    .filter(listed -> listed.text("task").equals(task.id()))
                    .findFirst();
            if (head.isPresent()) {
                classifiers.add(Classifier.own(task, head.get(), first));
                readouts.add(reader.readout("heads." + task.id(), task.labels().size()));
                first += task.labels().size();
            }
        }
        return readouts;
    }

    private Network onnx(SentenceSettings sentences) {
        ModelFile file = ONNX_FILES.stream()
                .flatMap(name -> folder.find(name).stream())
                .findFirst()
                .orElseThrow(() -> folder.problem(
                        Architecture.of(modelType).isPresent()
                                ? "%s is missing, and so are %s, %s and model.onnx".formatted(Weights.FILES.toArray())
                                : "%s has model_type '%s'. %s are read from their weights; export others to model.onnx"
                                        .formatted(ModelFolder.CONFIG, modelType, Architecture.SUPPORTED)));
        // A large graph keeps its weights beside it, and they must be fetched and counted as part of it.
        Stream.of("_data", ".data").forEach(suffix -> folder.find(file.name() + suffix));
        if (purpose == Purpose.EMBEDDINGS) {
            return new Network.Onnx(file, 0, sentences.pooling());
        }
        int logits = config.has("id2label") ? config.object("id2label").fields().size() : 2;
        classifiers.add(Classifier.published(config, logits));
        return new Network.Onnx(file, logits, Pooling.FIRST);
    }

    private int maxTokens(Network network, int wanted) {
        // An exported graph may be one whose first two positions go unused.
        int positions = network instanceof Network.Layers layers
                ? layers.encoder().positions().rows()
                : config.has("max_position_embeddings") ? config.positive("max_position_embeddings") / 8 * 8 : wanted;
        int tokens = own == null ? Math.min(wanted, positions) : own.positive("max_tokens");
        if (tokens < MIN_TOKENS || tokens > positions) {
            throw config.problem().apply("needs \"max_tokens\" between %d and %d".formatted(MIN_TOKENS, positions));
        }
        return tokens;
    }
}
