package org.tidewatch.app.cli.research;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells the command that makes a signal file again. */
public final class Remake {
    private final List<String> words;

    public Remake(String command) {
        words = new ArrayList<>(List.of("tidewatch", command));
    }

    public Remake parameter(Object value) {
        words.add(value.toString());
        return this;
    }

    public Remake flag(String name, boolean set) {
        return set ? parameter(name) : this;
    }

    /** Null is left out. */
    public Remake option(String name, @Nullable Object value) {
        return value == null ? this : parameter(name).parameter(value);
    }

    /** The default is left out. */
    public Remake option(String name, Object value, Object usual) {
        return value.equals(usual) ? this : option(name, value);
    }

    public Remake repeated(String name, Collection<?> values) {
        values.forEach(value -> option(name, value));
        return this;
    }

    @Override
    public String toString() {
        return words.stream().map(Remake::quoted).collect(Collectors.joining(" "));
    }

    /** As one word of a shell's command. */
    public static String quoted(String word) {
        return word.matches("[\\w.,/@=:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
