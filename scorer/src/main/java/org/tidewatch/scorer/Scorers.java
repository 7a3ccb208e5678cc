package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.files.JsonObject;

/** Opens scorers. Every failure is a {@link TidewatchException} that names its cause. */
public final class Scorers {
    /** All that a series must know of a scorer. */
    public record Identity(String fingerprint, List<CustomTask> customTasks) {}

    private Scorers() {}

    /** Starts the JSON reader, which any model needs and which is slow the first time. */
    public static void warmUp() {
        JsonObject.parse("{}".getBytes(UTF_8), TidewatchException::new);
    }

    /**
     * Fetches, checks and calibrates the chosen models, and says what they are. The result names each by its commit or
     * its absolute path, so it means the same later and in another process.
     */
    public static ScorerSettings prepare(ScorerSettings settings, Surroundings surroundings) {
        if (settings.models().isEmpty() && settings.signals().isEmpty()) {
            return settings;
        }
        Lineup lineup = Lineup.of(settings, surroundings);
        lineup.summary().forEach(surroundings.notices());
        Judges.announceChat(settings.signals(), surroundings);
        return new ScorerSettings(
                lineup.pinned(),
                settings.precision(),
                settings.device(),
                settings.threads(),
                lineup.custom().stream().map(CustomRoute::signal).toList());
    }

    /** A scorer with its own workers and native memory, which closing it frees. */
    public static Scorer open(ScorerSettings settings) {
        return open(settings, 0);
    }

    /** The same on the GPU of this CUDA index, if the settings ask for CUDA. */
    public static Scorer open(ScorerSettings settings, int gpu) {
        return open(settings, gpu, logging());
    }

    public static Scorer open(ScorerSettings settings, int gpu, Surroundings surroundings) {
        NativeLibraries.preload();
        return load(Lineup.of(settings, surroundings), settings, gpu, surroundings);
    }

    /** A scorer of the custom signals alone, which runs no model for a built-in task. */
    public static Scorer openCustomOnly(ScorerSettings settings, Surroundings surroundings) {
        NativeLibraries.preload();
        return load(new LineupBuilder(settings, surroundings).buildCustomOnly(), settings, 0, surroundings);
    }

    private static Scorer load(Lineup lineup, ScorerSettings settings, int gpu, Surroundings surroundings) {
        // They must expire even if no chat model is ever asked again.
        Judges.answersIn(surroundings).dropExpired();
        var processor = new Processor(settings.device(), gpu);
        var models = new ArrayList<Model>();
        var judges = new HashMap<Integer, Judge>();
        try {
            lineup.models().forEach(model -> models.add(model.load(processor)));
            for (int i = 0; i < lineup.custom().size(); i++) {
                Judge.Ready judge = lineup.custom().get(i).judge();
                if (judge != null) {
                    judges.put(i, judge.loader().apply(processor));
                }
            }
        } catch (RuntimeException e) {
            models.forEach(Model::close);
            judges.values().forEach(Judge::close);
            throw e;
        }
        return new OnnxScorer(lineup, models, judges, settings.threads());
    }

    /** The fingerprint that {@link #open} would give, after the same checks, without keeping the models loaded. */
    public static String fingerprint(ScorerSettings settings) {
        return identify(settings).fingerprint();
    }

    /** The same, with its custom tasks. */
    public static Identity identify(ScorerSettings settings) {
        Lineup lineup = Lineup.of(settings, logging());
        lineup.models().forEach(model -> new Tokenizer(model.source().checkpoint(), model.preprocessing()).close());
        return new Identity(lineup.fingerprint(), lineup.customTasks());
    }

    /** Whether any built-in task would score a passage. No model is loaded for it. */
    public static Predicate<Passage> reads(ScorerSettings settings) {
        Lineup lineup = Lineup.of(settings, logging());
        return passage -> lineup.routings().stream().anyMatch(routing -> routing.routeOf(passage) != null);
    }

    private static Surroundings logging() {
        return Surroundings.ofProcess(LoggerFactory.getLogger(Scorers.class)::info);
    }
}
