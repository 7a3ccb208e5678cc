package org.tidewatch.research.concepts;

import static org.tidewatch.research.ResearchSettings.AXIS;
import static org.tidewatch.research.ResearchSettings.PAIR;

import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.research.BundledLists;
import org.tidewatch.research.Checks;

/** The pairs of opposites that define an axis. */
public record Poles(String name, List<Pair> pairs) {
    /** The dimensions of affective meaning of Osgood, Suci and Tannenbaum (1957). */
    public static final List<String> BUILT_IN = List.of("evaluation", "potency", "activity");

    /** The fit takes time in the cube of their number. */
    private static final int MOST_PAIRS = 500;

    public record Pair(String high, String low) {}

    /** From rows of a high word and a low one. */
    public static Poles of(String name, List<List<String>> rows) {
        rows.forEach(row -> Checks.require(
                !row.get(0).equalsIgnoreCase(row.get(1)), PAIR, "'" + row.get(0) + "' is both poles of a pair"));
        List<Pair> pairs = rows.stream()
                .map(row -> new Pair(row.get(0), row.get(1)))
                .distinct()
                .toList();
        Checks.require(
                pairs.size() <= MOST_PAIRS,
                PAIR,
                "The axis has %s pairs, and the limit is %s".formatted(pairs.size(), MOST_PAIRS));
        return new Poles(name, pairs);
    }

    public static Poles builtIn(String name) {
        Checks.require(
                BUILT_IN.contains(name),
                AXIS,
                (AXIS + " '%s': the built-in axes are %s").formatted(name, String.join(", ", BUILT_IN)));
        return new Poles(
                name,
                BundledLists.linesOf(Poles.class, name + ".csv").stream()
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
