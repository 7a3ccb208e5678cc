package org.tidewatch.research.steering;

import static org.tidewatch.research.ResearchSettings.SAMPLES;
import static org.tidewatch.research.steering.SteeringSettings.CANDIDATES;
import static org.tidewatch.research.steering.SteeringSettings.LENGTH;
import static org.tidewatch.research.steering.SteeringSettings.PROMPT;
import static org.tidewatch.research.steering.SteeringSettings.STRESS;
import static org.tidewatch.research.steering.SteeringSettings.TOWARD;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.research.Checks;
import org.tidewatch.research.steering.Subject.Signal;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;

/**
 * What to write.
 *
 * @param aims none leaves the model unsteered, and its samples unranked
 * @param samples how many to keep for each prompt
 * @param candidates how many to write for each that is kept
 * @param length the most tokens to add to a prompt
 * @param stress if given, only texts are kept on which this signal's count contradicts the first aim
 * @param model a Hub id or a folder
 */
public record SteeringRequest(
        List<String> prompts,
        List<Aim> aims,
        int samples,
        int candidates,
        int length,
        long seed,
        @Nullable Signal stress,
        String model) {
    public static final int USUAL_CANDIDATES = 6;
    public static final int USUAL_LENGTH = 30;

    private static final int MOST_AIMS = 8;
    private static final int MOST_WORDS = 1000;
    private static final int MOST_TEXTS = 60_000;
    private static final int LONGEST_PROMPT = 2_000;

    public SteeringRequest {
        prompts = List.copyOf(prompts);
        aims = List.copyOf(aims);
        Checks.within(SAMPLES, samples, 1, MOST_TEXTS / USUAL_CANDIDATES);
        Checks.within(CANDIDATES, candidates, 1, 100);
        Checks.within(LENGTH, length, 4, 200);
        Checks.require(
                !prompts.isEmpty() && prompts.stream().noneMatch(String::isBlank),
                PROMPT,
                "Give a prompt of at least one word");
        Checks.require(
                prompts.stream().allMatch(prompt -> prompt.length() <= LONGEST_PROMPT),
                PROMPT,
                "A prompt may have at most " + LONGEST_PROMPT + " characters");
        Checks.require(
                (long) prompts.size() * samples * candidates <= MOST_TEXTS,
                SAMPLES,
                "The prompts times " + SAMPLES + " times " + CANDIDATES + " may be at most " + MOST_TEXTS);
        Checks.require(aims.size() <= MOST_AIMS, TOWARD, "At most " + MOST_AIMS + " attributes can be combined");
        var names = new HashSet<String>();
        for (Aim aim : aims) {
            Checks.require(names.add(aim.subject().name()), aim.setting(), aim + ": it is named twice");
            if (aim.subject() instanceof Signal signal) {
                requireUsable(signal, aim.setting());
                Harm.refuseByName(aim);
            } else if (aim.subject() instanceof Subject.Words bag) {
                Checks.require(
                        bag.words().size() <= MOST_WORDS,
                        aim.setting(),
                        aim + ": a bag may have at most " + MOST_WORDS + " words");
            }
        }
        if (stress != null) {
            requireUsable(stress, STRESS);
            Checks.require(!aims.isEmpty(), STRESS, STRESS + " needs an attribute to compare with: add " + TOWARD);
            Checks.require(
                    !Harm.isSignal(stress.name()),
                    STRESS,
                    STRESS + " " + stress.name() + ": texts that count as toxic or suicide-related are never given");
        }
    }

    /** The signal files that the scorer needs. */
    List<CustomSignal> signalFiles() {
        return Stream.concat(aims.stream().map(Aim::subject), Stream.ofNullable(stress))
                .map(subject -> subject instanceof Signal signal ? signal.file() : null)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static void requireUsable(Signal signal, Setting setting) {
        CustomSignal file = signal.file();
        String named = setting + " " + signal.name();
        List<String> known = file == null ? Measures.SIGNALS.subList(1, Measures.SIGNALS.size()) : file.signals();
        Checks.require(
                known.contains(signal.name()),
                setting,
                named + ": there is no such signal or file. The signals are " + String.join(", ", known));
        if (file != null) {
            Checks.require(
                    file.method() instanceof Method.Linear,
                    setting,
                    named + ": it would ask a large model about thousands of texts. Give a table that it has labelled");
            Checks.require(file.covers("en"), setting, named + ": it does not read English, which GPT-2 writes");
        }
    }
}
