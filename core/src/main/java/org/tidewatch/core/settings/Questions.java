package org.tidewatch.core.settings;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/** Gets answers that were given beforehand, or else asks until one is right. */
public final class Questions {
    /** The person, or the script, that answers. */
    public interface Respondent {
        /** Null at the end of the input. */
        @Nullable
        String answer(String prompt, boolean secret);

        void tell(String line);
    }

    static final String NONE = "none";

    private final Map<String, String> given;
    private final @Nullable Respondent asked;
    private final Respondent told;

    /**
     * @param given answers by the names of their settings
     * @param takeDefaults whether to ask nothing
     */
    public Questions(Map<String, String> given, boolean takeDefaults, Respondent respondent) {
        this.given = new HashMap<>(given);
        this.asked = takeDefaults ? null : respondent;
        this.told = respondent;
    }

    /**
     * @param name of the setting that answers it beforehand, or null if there is none
     * @param usual what an empty answer means, or null if one is needed
     * @param parser throws a {@link TidewatchException} to say why an answer is wrong
     */
    <T> T ask(@Nullable String name, String question, @Nullable String usual, Function<String, T> parser) {
        String answer = given.remove(name);
        if (answer == null && asked != null) {
            return askUntilRight(asked, question + (usual == null ? "" : " [" + usual + "]"), false, typed -> {
                if (typed.isEmpty() && usual == null) {
                    throw new TidewatchException("this needs an answer");
                }
                return parser.apply(typed.isEmpty() && usual != null ? usual : typed);
            });
        }
        try {
            String text = answer == null ? usual : answer;
            if (text == null) {
                throw new TidewatchException("is needed, as it has no default");
            }
            return parser.apply(readable(text));
        } catch (TidewatchException e) {
            throw name == null ? e : new InvalidRequest(new Setting(name), new Setting(name) + ": " + e.getMessage());
        }
    }

    /** A secret is never given beforehand, where other users of the computer could read it. Its answer may be empty. */
    <T> T askSecret(String question, Function<String, T> parser) {
        return asked == null ? parser.apply("") : askUntilRight(asked, question, true, parser);
    }

    /** With nobody to ask, the answer is no. */
    boolean confirm(String name, String question, boolean usual) {
        return ask(
                name, question, usual && asked != null ? "yes" : "no", text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "y", "yes", "true" -> true;
                    case "n", "no", "false" -> false;
                    default -> throw new TidewatchException("answer yes or no");
                });
    }

    /** Those of the kinds that an answer was given about, as {@code kafka-topic} is about {@code kafka}. */
    List<String> impliedAmong(List<String> kinds) {
        return kinds.stream()
                .filter(kind -> given.keySet().stream().anyMatch(name -> name.startsWith(kind + "-")))
                .toList();
    }

    void tell(String line) {
        told.tell(line);
    }

    /** Refuses an answer that no question took, unless it is among these. */
    void requireAllUsedBut(Collection<String> names) {
        given.keySet().removeAll(names);
        if (!given.isEmpty()) {
            var unused = new Setting(Collections.min(given.keySet()));
            throw new InvalidRequest(
                    unused, unused + " is about a source, a recipient or a digest that was not chosen");
        }
    }

    /** The items of an answer such as {@code de, en}. */
    static List<String> listIn(String answer) {
        return Stream.of(answer.split("[\\s,;]+"))
                .filter(item -> !item.isEmpty() && !answer.equalsIgnoreCase(NONE))
                .distinct()
                .toList();
    }

    static List<String> choicesIn(String answer, List<String> choices) {
        List<String> chosen = listIn(answer.toLowerCase(Locale.ROOT));
        for (String item : chosen) {
            if (!choices.contains(item)) {
                throw new TidewatchException("'" + item + "' is unknown; " + Spelling.advice(item, choices));
            }
        }
        return chosen;
    }

    private static <T> T askUntilRight(
            Respondent respondent, String prompt, boolean secret, Function<String, T> parser) {
        while (true) {
            String typed = respondent.answer(prompt + ": ", secret);
            if (typed == null) {
                throw new TidewatchException(
                        "The input ended at the question \"" + prompt + "\", and nothing was written."
                                + " Answer every question, or add " + new Setting("defaults") + ".");
            }
            try {
                return parser.apply(readable(typed));
            } catch (TidewatchException e) {
                respondent.tell("  That will not do: " + e.getMessage());
            }
        }
    }

    private static String readable(String answer) {
        String text = answer.replace("\uFEFF", "").replace('\t', ' ').strip();
        if (text.chars().anyMatch(c -> Character.isISOControl(c) || c == 0xFFFD)) {
            throw new TidewatchException("it holds a control character, or one that the terminal's locale garbled");
        }
        return text;
    }
}
