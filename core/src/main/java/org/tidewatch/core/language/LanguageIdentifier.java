package org.tidewatch.core.language;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageModel.Candidate;

/**
 * Finds a post's language from its text. What the post declares is a strong hint and not the answer, since clients often
 * send their interface's language. The same text and hint give the same answer on every machine. Thread-safe.
 */
public final class LanguageIdentifier {
    /** Raise it with any change to this package that can change an answer, so that series get a new version. */
    private static final int RULES = 1;

    /** In log-odds, on top of taking the declared language to be as common as any. */
    private static final float HINT = 2.5f;
    /** In real posts the common languages outnumber the rare ones by more than in training. */
    private static final float MORE_PRIOR = 0.4f;
    /** In log-odds. The model sees Han characters alone, and Japanese is seldom written without kana. */
    private static final float NO_KANA = -5;
    /** Below this weight of words, a Latin text needs {@link #LIKELY} to be named. */
    private static final float AMPLE_WEIGHT = 3.5f;
    /** Below this it may be no more than a name, and needs more. */
    private static final float LITTLE_WEIGHT = 1.6f;

    private static final double LIKELY = 0.55;
    private static final double VERY_LIKELY = 0.85;
    private static final double SURE = 0.97;
    /** The ten most common of the model's languages have a higher prior. */
    private static final double COMMON = 1;
    /** The letters from which one word alone can tell. */
    private static final int LONG_WORD = 8;

    /** Codes that platforms still send, and the present ones. */
    private static final Map<String, String> WITHDRAWN = Map.of("in", "id", "iw", "he", "ji", "yi", "fil", "tl");
    /** Languages that the model does not tell from a close one. */
    private static final Map<String, String> TAKEN_AS = Map.of("nb", "no", "nn", "no", "bs", "hr");

    /** {@code ofCommon} is the probability of all the common languages together. */
    private record Guess(Candidate best, double probability, double ofCommon) {}

    private static final class Bundled {
        static final LanguageIdentifier INSTANCE = load();
    }

    private final LanguageModel model;

    private LanguageIdentifier(LanguageModel model) {
        this.model = model;
    }

    public static LanguageIdentifier bundled() {
        return Bundled.INSTANCE;
    }

    /** Changes whenever an answer could. */
    public String id() {
        return RULES + "-" + model.digest();
    }

    /**
     * The primary subtag of a text's language.
     *
     * @param text with its mentions and links masked
     * @param declared as {@link LanguageTags#primary} gives it
     * @return the declared language if the text is too short to tell, and so possibly null
     */
    public @Nullable String languageOf(String text, @Nullable String declared) {
        String present = declared == null ? null : WITHDRAWN.getOrDefault(declared, declared);
        String hint = present == null ? null : TAKEN_AS.getOrDefault(present, present);
        String found = find(ScriptWords.of(text), hint);
        return found == null || found.equals(hint) ? present : found;
    }

    private @Nullable String find(ScriptWords text, @Nullable String hint) {
        String byScript = Scripts.languageOf(text.script());
        if (byScript != null) {
            return text.script() == UnicodeScript.HIRAGANA || canJudge(hint) ? byScript : null;
        }
        List<Candidate> candidates = model.candidatesIn(text.script());
        if (candidates.isEmpty() || text.words().isEmpty()) {
            return null;
        }
        Guess guess = guess(text, candidates, hint);
        boolean named = text.script() == UnicodeScript.HAN || suffices(text, guess, hint);
        return named ? guess.best().language() : null;
    }

    private boolean suffices(ScriptWords text, Guess guess, @Nullable String hint) {
        boolean common = guess.best().logPrior() > COMMON;
        boolean ample = text.weight() >= AMPLE_WEIGHT;
        if (!canJudge(hint)) {
            // Text in a language that the model never saw is taken for some other, though seldom surely for a common
            // one.
            return ample && common && guess.probability() >= SURE;
        }
        if (text.script() != UnicodeScript.LATIN) {
            return true;
        }
        if (!hasTwoWords(text)) {
            boolean longWord =
                    text.words().stream().anyMatch(word -> word.letters().length() >= LONG_WORD);
            return longWord && hint == null && common && guess.probability() >= SURE;
        }
        if (text.weight() < LITTLE_WEIGHT) {
            return guess.probability() >= (common && hint == null ? VERY_LIKELY : SURE);
        }
        // A text that is surely in none of the common languages must not pass as undetermined, and be scored.
        return ample || guess.probability() >= LIKELY || (hint == null && 1 - guess.ofCommon() >= VERY_LIKELY);
    }

    private boolean canJudge(@Nullable String hint) {
        return hint == null || model.knows(hint) || Scripts.tell(hint);
    }

    /** Single letters and repeats, as in "lol lol :D", do not count. */
    private static boolean hasTwoWords(ScriptWords text) {
        String first = null;
        int initials = 0;
        for (ScriptWords.Word word : text.words()) {
            if (word.letters().length() < 2) {
                initials++;
            } else if (first == null) {
                first = word.letters();
            } else if (!first.equals(word.letters())) {
                return true;
            }
        }
        return first != null && initials >= 3;
    }

    private Guess guess(ScriptWords text, List<Candidate> candidates, @Nullable String hint) {

        float highestPrior = Float.NEGATIVE_INFINITY;
        for (Candidate candidate : candidates) {
            highestPrior = Math.max(highestPrior, candidate.logPrior());
        }
        float[] logOdds = model.logOddsOf(text);
        int best = 0;
        for (int i = 0; i < logOdds.length; i++) {
            Candidate candidate = candidates.get(i);
            logOdds[i] += MORE_PRIOR * candidate.logPrior();
            if (candidate.language().equals(hint)) {
                logOdds[i] += HINT + (1 + MORE_PRIOR) * (highestPrior - candidate.logPrior());
            } else if (candidate.language().equals("ja")) {
                logOdds[i] += NO_KANA;
            }
            best = logOdds[i] > logOdds[best] ? i : best;
        }
        double odds = 0;
        double ofCommon = 0;
        for (int i = 0; i < logOdds.length; i++) {
            // Most are too unlikely to matter, and the exponential is slow.
            double one = logOdds[i] < logOdds[best] - 10 ? 0 : StrictMath.exp(logOdds[i] - logOdds[best]);
            odds += one;
            ofCommon += candidates.get(i).logPrior() > COMMON ? one : 0;
        }
        return new Guess(candidates.get(best), 1 / odds, ofCommon / odds);
    }

    private static LanguageIdentifier load() {
        try (InputStream file = Objects.requireNonNull(LanguageModel.class.getResourceAsStream("identifier.bin"))) {
            return new LanguageIdentifier(new LanguageModel(new DataInputStream(new BufferedInputStream(file))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
