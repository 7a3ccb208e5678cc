package org.tidewatch.core.place;

import java.util.List;
import java.util.stream.Stream;

/** The values that a post has in the dimensions of place. */
public final class Located {
    /**
     * The value of every post that has a place at all. Its series counts each such post once, which no sum over
     * countries does.
     */
    public static final String ANYWHERE = "(any)";

    private Located() {}

    /** Takes an answer of {@link PlaceFinder}. */
    public static List<String> in(List<String> codes) {
        return codes.isEmpty()
                ? codes
                : Stream.concat(Stream.of(ANYWHERE), codes.stream()).toList();
    }

    /** Reverses {@link #in}. */
    public static List<String> codesOf(List<String> values) {
        return values.stream().filter(value -> !value.equals(ANYWHERE)).toList();
    }
}
