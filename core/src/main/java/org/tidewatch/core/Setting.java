package org.tidewatch.core;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that the user sets in a request. A message mentions one by concatenation, as in
 * {@code "name it with " + TEXT_COLUMN}. Whoever shows the message calls {@link #spell}: the command line puts its flag
 * there, and the dashboard its field. Errors, warnings and the reasons for rejects all work this way.
 *
 * @param name lower-case words joined by hyphens, such as {@code text-column}
 */
public record Setting(String name) {
    private static final String NAME = "[a-z][a-z0-9-]*";
    private static final Pattern MENTION = Pattern.compile("⟦(" + NAME + ")⟧");

    public Setting {
        if (!name.matches(NAME)) {
            throw new IllegalArgumentException("Not the name of a setting: " + name);
        }
    }

    /** Replaces each setting that the message mentions with the reader's word for it. */
    public static String spell(String message, Function<Setting, String> word) {
        return MENTION.matcher(message)
                .replaceAll(mention -> Matcher.quoteReplacement(word.apply(new Setting(mention.group(1)))));
    }

    /** The form in which a message mentions this setting. */
    @Override
    public String toString() {
        return "⟦" + name + "⟧";
    }
}
