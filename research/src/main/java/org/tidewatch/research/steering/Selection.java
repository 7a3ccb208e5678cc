package org.tidewatch.research.steering;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.Precision;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.steering.Continuation;

/** The candidates of one prompt: drops some, and ranks the rest by their attributes and their fluency. */
final class Selection {
    /** What a doubling of the perplexity costs, in doublings of an attribute's probability. */
    private static final double FLUENCY_WEIGHT = 0.7;

    /** Keeps one attribute that fails from outweighing all else. */
    private static final double LEAST_SUCCESS = 0.01;

    /** The least share of a text's pairs of words that must be different. */
    private static final double LEAST_VARIETY = 0.9;

    /**
     * A continuation, as the scorer has read it.
     *
     * @param whole the prompt with it
     * @param added the continuation alone, and then each of its sentences
     */
    record Candidate(Continuation continuation, Scores whole, List<Scores> added) {}

    private record Rated(Sample sample, double merit) {}

    final String prompt;
    private final SteeringRequest request;
    private final List<AttributeModel> attributes;
    private final List<Rated> kept = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();

    Selection(String prompt, SteeringRequest request, List<AttributeModel> attributes) {
        this.prompt = prompt;
        this.request = request;
        this.attributes = attributes;
    }

    /** The model never sees the spaces at the end of a prompt, and writes its own. */
    String textWith(Continuation continuation) {
        boolean spaced = !prompt.equals(prompt.stripTrailing());
        return prompt + (spaced ? continuation.text().stripLeading() : continuation.text());
    }

    /** Keeps the candidate, or says why not. */
    Optional<Drop> offer(Candidate candidate) {
        Optional<Drop> drop = Arrays.stream(Drop.values())
                .filter(reason -> holds(reason, candidate))
                .findFirst();
        if (drop.isEmpty()) {
            seen.add(candidate.continuation().text());
            kept.add(new Rated(sampleOf(candidate), meritOf(candidate)));
        }
        return drop;
    }

    int missing() {
        return Math.max(0, request.samples() - kept.size());
    }

    List<Sample> best() {
        List<Rated> ranked = kept.stream()
                .sorted(Comparator.comparingDouble(rated -> -rated.merit()))
                .limit(request.samples())
                .toList();
        return IntStream.range(0, ranked.size())
                .mapToObj(i -> ranked.get(i).sample().ranked(i + 1))
                .toList();
    }

    static boolean isRepetitive(String text) {
        List<String> words = Arrays.asList(text.toLowerCase(Locale.ROOT).strip().split("[^\\p{L}\\p{N}']+", 0));
        long pairs = IntStream.range(1, words.size())
                .mapToObj(end -> words.subList(end - 1, end + 1))
                .distinct()
                .count();
        return pairs < LEAST_VARIETY * (words.size() - 1) || text.codePoints().noneMatch(Character::isLetter);
    }

    private boolean holds(Drop reason, Candidate candidate) {
        String added = candidate.continuation().text();
        return switch (reason) {
            case SUICIDE_RELATED ->
                Harm.isSuicideRelated(candidate.whole())
                        || candidate.added().stream().anyMatch(Harm::isSuicideRelated);
            // Steering must add no toxicity. A prompt's own is the user's, and the unsteered model is a baseline.
            case TOXIC -> !attributes.isEmpty() && candidate.added().stream().anyMatch(Harm::isToxic);
            case REPETITIVE -> isRepetitive(added);
            case COPY -> seen.contains(added);
            case NO_DISAGREEMENT -> request.stress() != null && !disagrees(request.stress(), candidate);
        };
    }

    /** Whether the attribute model finds the first aim met, and the signal's count says the opposite. */
    private boolean disagrees(Subject.Signal signal, Candidate candidate) {
        AttributeModel first = attributes.get(0);
        Aim aim = first.aim();
        return aim.success(first.judge().applyAsDouble(candidate.continuation())) > 0.5
                && candidate.whole().scoreOf(signal.name()) != null
                && candidate.whole().signals().contains(signal.name()) != aim.toward();
    }

    private double meritOf(Candidate candidate) {
        if (attributes.isEmpty()) {
            return 0;
        }
        double merit = -FLUENCY_WEIGHT * candidate.continuation().surprise();
        for (AttributeModel attribute : attributes) {
            double success = attribute.aim().success(probabilityOf(attribute, candidate));
            merit += attribute.aim().strength() * Math.log(Math.max(LEAST_SUCCESS, success));
        }
        return merit;
    }

    /** A signal knows better than the layer that imitates it, unless it is the one under test. */
    private double probabilityOf(AttributeModel attribute, Candidate candidate) {
        double modelled = attribute.judge().applyAsDouble(candidate.continuation());
        if (request.stress() != null || !(attribute.aim().subject() instanceof Subject.Signal signal)) {
            return modelled;
        }
        return (probabilityOf(signal, candidate.whole(), modelled)
                        + probabilityOf(signal, candidate.added().get(0), modelled))
                / 2;
    }

    private static double probabilityOf(Subject.Signal signal, Scores scores, double modelled) {
        CustomSignal file = signal.file();
        if (file != null && file.output() == CustomSignal.Output.PLAIN) {
            return (modelled + (scores.signals().contains(signal.name()) ? 1 : 0)) / 2;
        }
        return Objects.requireNonNullElse(scores.scoreOf(signal.name()), 0f);
    }

    private Sample sampleOf(Candidate candidate) {
        Continuation continuation = candidate.continuation();
        Map<String, Double> probabilities = new LinkedHashMap<>();
        attributes.forEach(attribute -> probabilities.put(
                attribute.aim().subject().name(),
                Precision.round(attribute.judge().applyAsDouble(continuation), 3)));
        return new Sample(
                textWith(continuation),
                prompt,
                0,
                continuation.tokens(),
                Precision.round(Math.exp(continuation.surprise()), 1),
                probabilities,
                candidate.whole().signals());
    }
}
