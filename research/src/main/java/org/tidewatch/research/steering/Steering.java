package org.tidewatch.research.steering;

import static org.tidewatch.research.steering.SteeringSettings.LENGTH;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.Checks;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.steering.Continuation;
import org.tidewatch.scorer.steering.Guidance;
import org.tidewatch.scorer.steering.LanguageModel;
import org.tidewatch.scorer.steering.Prompt;

/** Continues prompts with a steered language model, and keeps the best of what it writes. */
public final class Steering {
    /** A prompt whose candidates were dropped gets new ones, so many times in all. */
    private static final int ROUNDS = 5;

    /** A small batch costs about as much as one of this size. */
    private static final int FEWEST_TO_RANK = 8;

    private final SteeringRequest request;
    private final LanguageModel model;
    private final Reading reading;
    private final ProgressListener progress;
    private final Map<Drop, Integer> dropped = new EnumMap<>(Drop.class);

    /** A prompt with its own stream of seeds, so that its samples do not depend on the other prompts. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Opening(int[] tokens, SplittableRandom seeds, Selection selection) {}

    Steering(SteeringRequest request, LanguageModel model, Scorer scorer, ProgressListener progress) {
        this.request = request;
        this.model = model;
        this.reading = new Reading(scorer);
        this.progress = progress;
    }

    /**
     * Opens the models itself, since the guards must have the bundled one.
     *
     * @param inBytes whether the language model runs in int8, or in fp32
     */
    public static SteeringResult run(
            SteeringRequest request, boolean inBytes, int threads, ModelAccess access, ProgressListener progress) {
        ScorerSettings scoring = ScorerSettings.defaults().withThreads(threads).withSignals(request.signalFiles());
        try (Scorer scorer = Scorers.open(scoring, 0, access)) {
            Harm.refuseAtOnce(request, new Reading(scorer));
            try (LanguageModel model = LanguageModel.open(request.model(), inBytes, threads, access)) {
                return new Steering(request, model, scorer, progress)
                        .write(new Fitting(model, scorer, access.findings(), progress));
            }
        } catch (TidewatchException e) {
            // The models' workers report an interruption as a failure.
            Cancellation.check();
            throw e;
        }
    }

    SteeringResult write(Fitting fitting) {
        List<String> prompts = request.prompts().stream().distinct().toList();
        prompts.forEach(this::tokensOf);
        List<AttributeModel> attributes =
                request.aims().stream().map(fitting::modelOf).toList();
        Guidance guidance =
                Guidance.of(attributes.stream().map(AttributeModel::attribute).toList());
        List<Opening> openings = prompts.stream()
                .map(prompt ->
                        new Opening(tokensOf(prompt), seedsOf(prompt), new Selection(prompt, request, attributes)))
                .toList();
        int written = 0;
        for (int round = 0; round < ROUNDS; round++) {
            var owners = new ArrayList<Opening>();
            for (Opening opening : openings) {
                IntStream.range(0, candidatesFor(opening.selection().missing(), round))
                        .forEach(i -> owners.add(opening));
            }
            writeOneForEach(owners, guidance);
            written += owners.size();
        }
        return new SteeringResult(
                model.name(),
                openings.stream()
                        .flatMap(opening -> opening.selection().best().stream())
                        .toList(),
                prompts.size() * request.samples(),
                written,
                dropped);
    }

    private int candidatesFor(int missing, int round) {
        if (missing == 0) {
            return 0;
        }
        boolean ranked = !request.aims().isEmpty() && request.candidates() > 1;
        if (ranked) {
            return Math.max(FEWEST_TO_RANK, missing * request.candidates());
        }
        return missing * (round + 1);
    }

    private void writeOneForEach(List<Opening> owners, Guidance guidance) {
        List<Prompt> prompts = owners.stream()
                .map(opening -> new Prompt(
                        opening.tokens(), request.length(), opening.seeds().nextLong()))
                .toList();
        List<Continuation> texts = model.write(prompts, guidance, done -> progress.show(done, prompts.size()));
        List<Scores> whole = reading.whole(IntStream.range(0, texts.size())
                .mapToObj(i -> owners.get(i).selection().textWith(texts.get(i)))
                .toList());
        List<List<Scores>> added =
                reading.inParts(texts.stream().map(Continuation::text).toList());
        for (int i = 0; i < texts.size(); i++) {
            owners.get(i)
                    .selection()
                    .offer(new Selection.Candidate(texts.get(i), whole.get(i), added.get(i)))
                    .ifPresent(drop -> dropped.merge(drop, 1, Integer::sum));
        }
    }

    private int[] tokensOf(String prompt) {
        int[] tokens = model.encode(prompt.stripTrailing());
        Checks.require(
                tokens.length + request.length() <= model.mostTokens(),
                LENGTH,
                "A prompt of %d tokens and a %s of %d are more than the %d tokens that the model reads"
                        .formatted(tokens.length, LENGTH, request.length(), model.mostTokens()));
        return tokens;
    }

    private SplittableRandom seedsOf(String prompt) {
        return new SplittableRandom(
                ByteBuffer.wrap(Digests.sha256(request.seed() + " " + prompt)).getLong());
    }
}
