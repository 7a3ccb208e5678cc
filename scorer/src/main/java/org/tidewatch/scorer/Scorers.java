package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.asked.AskedScorer;
import org.tidewatch.scorer.asked.AskedScorers;
import org.tidewatch.scorer.engine.LoadedModel;
import org.tidewatch.scorer.engine.NativeLibraries;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Tokenizer;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.routing.CustomRoute;
import org.tidewatch.scorer.routing.EmbeddingRoute;
import org.tidewatch.scorer.routing.ScoringPlan;
import org.tidewatch.scorer.routing.ScoringPlanBuilder;

/** Opens scorers. Every failure is a {@link TidewatchException} that names its cause. */
public final class Scorers {
    /** All that a series must know of a scorer. */
    public record Identity(String fingerprint, List<CustomTask> customTasks) {}

    /** A scorer whose scores carry embeddings of this many numbers, from the encoder of this name. */
    public record WithEmbeddings(Scorer scorer, String encoder, int width) {}

    private Scorers() {}

    /** Starts the JSON reader, which any model needs and which is slow the first time. */
    public static void warmUp() {
        JsonObject.parse("{}".getBytes(UTF_8), TidewatchException::new);
    }

    /**
     * Fetches, checks and calibrates the chosen models, and says what they are. The result names each by its commit or
     * its absolute path, so it means the same later and in another process.
     */
    public static ScorerSettings prepare(ScorerSettings settings, ModelAccess access) {
        if (settings.models().isEmpty() && settings.signals().isEmpty()) {
            return settings;
        }
        ScoringPlan plan = ScoringPlan.of(settings, access);
        plan.summary().forEach(access.notices());
        AskedScorers.announceChat(settings.signals(), access);
        return new ScorerSettings(
                plan.pinned(),
                settings.precision(),
                settings.device(),
                settings.threads(),
                plan.custom().stream().map(CustomRoute::signal).toList());
    }

    /** A scorer with its own workers and native memory, which closing it frees. */
    public static Scorer open(ScorerSettings settings) {
        return open(settings, 0);
    }

    /** The same on the GPU of this CUDA index, if the settings ask for CUDA. */
    public static Scorer open(ScorerSettings settings, int gpu) {
        return open(settings, gpu, logging());
    }

    public static Scorer open(ScorerSettings settings, int gpu, ModelAccess access) {
        NativeLibraries.preload();
        return load(ScoringPlan.of(settings, access), settings, gpu, access);
    }

    /** The embeddings come from the pass that scores, if a bundled model does any of that. */
    public static WithEmbeddings openWithEmbeddings(ScorerSettings settings) {
        return openWithEmbeddings(settings, 0);
    }

    /** The same on the GPU of this CUDA index, if the settings ask for CUDA. */
    public static WithEmbeddings openWithEmbeddings(ScorerSettings settings, int gpu) {
        NativeLibraries.preload();
        ScoringPlan plan = ScoringPlan.withEmbeddings(settings, logging());
        EmbeddingRoute route = Objects.requireNonNull(plan.embeddings());
        return new WithEmbeddings(load(plan, settings, gpu, logging()), route.encoder(), route.width());
    }

    /** A scorer of the custom signals alone, which runs no model for a built-in task. */
    public static Scorer openCustomOnly(ScorerSettings settings, ModelAccess access) {
        return openCustomOnly(settings, 0, access);
    }

    /** The same on the GPU of this CUDA index, if the settings ask for CUDA. */
    public static Scorer openCustomOnly(ScorerSettings settings, int gpu) {
        return openCustomOnly(settings, gpu, logging());
    }

    private static Scorer openCustomOnly(ScorerSettings settings, int gpu, ModelAccess access) {
        NativeLibraries.preload();
        return load(new ScoringPlanBuilder(settings, access).buildCustomOnly(), settings, gpu, access);
    }

    private static Scorer load(ScoringPlan plan, ScorerSettings settings, int gpu, ModelAccess access) {
        // They must expire even if no chat model is ever asked again.
        AskedScorers.answersIn(access).dropExpired();
        var processor = new Processor(settings.device(), gpu);
        var models = new ArrayList<LoadedModel>();
        var askedScorers = new HashMap<Integer, AskedScorer>();
        try {
            plan.models().forEach(model -> models.add(model.load(processor)));
            for (int i = 0; i < plan.custom().size(); i++) {
                AskedScorer.Ready asking = plan.custom().get(i).asking();
                if (asking != null) {
                    askedScorers.put(i, asking.loader().apply(processor));
                }
            }
        } catch (RuntimeException e) {
            models.forEach(LoadedModel::close);
            askedScorers.values().forEach(AskedScorer::close);
            throw e;
        }
        return new OnnxScorer(plan, models, askedScorers, settings.threads());
    }

    /** The fingerprint that {@link #open} would give, after the same checks, without keeping the models loaded. */
    public static String fingerprint(ScorerSettings settings) {
        return identify(settings).fingerprint();
    }

    /** The same, with its custom tasks. */
    public static Identity identify(ScorerSettings settings) {
        ScoringPlan plan = ScoringPlan.of(settings, logging());
        plan.models().forEach(model -> new Tokenizer(model.source().checkpoint(), model.preprocessing()).close());
        return new Identity(plan.fingerprint(), plan.customTasks());
    }

    /** Whether any built-in task would score a passage. No model is loaded for it. */
    public static Predicate<Passage> reads(ScorerSettings settings) {
        ScoringPlan plan = ScoringPlan.of(settings, logging());
        return passage -> plan.routings().stream().anyMatch(routing -> routing.routeOf(passage) != null);
    }

    private static ModelAccess logging() {
        return ModelAccess.ofProcess(LoggerFactory.getLogger(Scorers.class)::info);
    }
}
