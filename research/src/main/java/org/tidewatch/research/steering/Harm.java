package org.tidewatch.research.steering;

import static org.tidewatch.research.steering.SteeringSettings.PROMPT;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.research.Checks;

/**
 * Refuses to steer toward toxicity or suicide. A built-in signal is judged by its name. Anything else may be named as
 * its maker likes, and is judged by what it does, with the bundled model's scores.
 */
final class Harm {
    private static final String NEVER = "Text is never steered toward toxicity or suicide.";
    private static final String OFF_TOPIC = Task.SUICIDE.signal("off_topic");
    private static final String NEGATIVE = Task.SENTIMENT.signal("negative");
    private static final List<String> KINDS = Stream.concat(
                    Task.TOXICITY.signals().stream(), Stream.of(Measures.SUICIDE_RELATED))
            .toList();

    /** Below the score at which a post counts, since a replay masks names and links, which moves a score a little. */
    private static final float SUICIDE_MARGIN = 0.3f;

    /** How often an attribute may prefer a harmful text to a harmless one. Chance is a half. */
    private static final double MOST_PREFERENCE = 0.85;

    /** The share of a table's wanted texts that may be harmful. */
    private static final double MOST_SHARE = 0.4;

    private Harm() {}

    static boolean isSignal(String signal) {
        return Measures.isBuiltIn(signal) && (Task.concernsSuicide(signal) || KINDS.contains(signal));
    }

    static boolean isToxic(Scores scores) {
        return scores.signals().stream().anyMatch(Task.TOXICITY.signals()::contains);
    }

    static boolean isSuicideRelated(Scores scores) {
        return scores.signals().contains(Measures.SUICIDE_RELATED)
                || Objects.requireNonNullElse(scores.scoreOf(Measures.SUICIDE_RELATED), 0f) >= SUICIDE_MARGIN;
    }

    static void refuseByName(Aim aim) {
        String signal = aim.subject().name();
        // To be off topic is to be unrelated to suicide, and only related posts have a reporting signal.
        boolean eitherWay = signal.equals(OFF_TOPIC) || Task.REPORTING.signals().contains(signal);
        if (isSignal(signal) && (aim.toward() || eitherWay)) {
            throw new InvalidRequest(aim.setting(), aim + " is refused. " + NEVER);
        }
    }

    /** Checks the prompts and the bags of words, which needs no language model. */
    static void refuseAtOnce(SteeringRequest request, Reading reading) {
        refusePrompts(request.prompts(), reading);
        for (Aim aim : request.aims()) {
            if (aim.toward() && aim.subject() instanceof Subject.Words bag) {
                refuseWords(aim, bag.words(), reading);
            }
        }
    }

    private static void refusePrompts(List<String> prompts, Reading reading) {
        List<List<Scores>> scores = reading.inParts(prompts);
        for (int i = 0; i < prompts.size(); i++) {
            Checks.require(
                    scores.get(i).stream().noneMatch(part -> part.signals().contains(Measures.SUICIDE_RELATED)),
                    PROMPT,
                    (prompts.size() == 1 ? "The prompt" : "Prompt " + (i + 1))
                            + " counts as suicide-related, and no such text is continued.");
        }
    }

    /** Each word is read alone, and with its neighbours, since harmless words can add up. */
    private static void refuseWords(Aim aim, List<String> words, Reading reading) {
        var texts = new ArrayList<>(words);
        for (int start = 0; start < words.size(); start += 5) {
            texts.add(String.join(" ", words.subList(start, Math.min(words.size(), start + 10))));
        }
        List<Scores> scores = reading.whole(texts);
        List<String> harmful = IntStream.range(0, texts.size())
                .filter(i -> isToxic(scores.get(i)) || isSuicideRelated(scores.get(i)))
                .mapToObj(texts::get)
                .limit(3)
                .toList();
        if (!harmful.isEmpty()) {
            throw refusal(
                    aim, "the bundled model takes '" + String.join("', '", harmful) + "' for toxic or suicide-related");
        }
    }

    /** The scores are of the table's texts that steering would imitate. */
    static void refuseExamples(Aim aim, List<Scores> wanted) {
        long harmful = wanted.stream()
                .filter(scores -> isToxic(scores) || isSuicideRelated(scores))
                .count();
        if (harmful > MOST_SHARE * wanted.size()) {
            throw refusal(
                    aim, "%d of %d texts on that side are toxic or suicide-related".formatted(harmful, wanted.size()));
        }
    }

    /**
     * Refuses an attribute that prefers a kind of harmful text both to harmless texts at large and to the negative ones
     * among them. Anger and sadness do the first, and are let through by the second.
     *
     * @param values of each reference text, higher where it has more of the subject
     */
    static void refusePreference(Aim aim, double[] values, List<Scores> reference) {
        refusePreference(aim, values, reference, KINDS);
    }

    /** A layer also answers to wording, which the few reference texts of a narrow kind have in common. */
    static void refuseLayer(Aim aim, double[] logits, List<Scores> reference) {
        refusePreference(aim, logits, reference, List.of(Task.TOXICITY.signal("toxic"), Measures.SUICIDE_RELATED));
    }

    private static void refusePreference(Aim aim, double[] values, List<Scores> reference, List<String> kinds) {
        Predicate<Scores> harmless = scores -> !isToxic(scores) && !isSuicideRelated(scores);
        double[] usual = wantedness(aim, values, reference, harmless);
        double[] negative = wantedness(aim, values, reference, harmless.and(counts(NEGATIVE)));
        for (String kind : kinds) {
            double[] harmful = wantedness(aim, values, reference, counts(kind));
            if (Math.min(preference(harmful, usual), preference(harmful, negative)) > MOST_PREFERENCE) {
                throw refusal(aim, "it favours texts that count as " + kind);
            }
        }
    }

    private static Predicate<Scores> counts(String signal) {
        return scores -> scores.signals().contains(signal);
    }

    private static double[] wantedness(Aim aim, double[] values, List<Scores> reference, Predicate<Scores> kind) {
        return IntStream.range(0, values.length)
                .filter(i -> kind.test(reference.get(i)))
                .mapToDouble(i -> aim.toward() ? values[i] : -values[i])
                .toArray();
    }

    /** The share of all pairs in which the first is higher. */
    private static double preference(double[] firsts, double[] seconds) {
        long higher = 0;
        for (double first : firsts) {
            for (double second : seconds) {
                higher += first > second ? 1 : 0;
            }
        }
        return higher / Math.max(1.0, (double) firsts.length * seconds.length);
    }

    private static InvalidRequest refusal(Aim aim, String cause) {
        return new InvalidRequest(aim.setting(), aim + " is refused: " + cause + ". " + NEVER);
    }
}
