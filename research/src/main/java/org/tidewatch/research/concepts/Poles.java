package org.tidewatch.research.concepts;

import java.util.List;
import java.util.stream.Stream;

/** The pairs of opposites that define an axis. */
public record Poles(String name, List<Pair> pairs) {
    /** The dimensions of affective meaning of Osgood, Suci and Tannenbaum (1957). */
    public static final List<String> BUILT_IN = List.of("evaluation", "potency", "activity");

    /** The fit takes time in the cube of their number. */
    public static final int MOST_PAIRS = 500;

    public record Pair(String high, String low) {}

    public static Poles builtIn(String name) {
        return new Poles(
                name,
                BundledLists.linesOf(name + ".csv").stream()
                        .skip(1)
                        .map(line -> line.split(",", -1))
                        .map(cells -> new Pair(cells[0], cells[1]))
                        .toList());
    }

    /** Each pair's high word, then its low one. */
    public List<String> words() {
        return pairs.stream()
                .flatMap(pair -> Stream.of(pair.high(), pair.low()))
                .toList();
    }
}
