package org.tidewatch.app.cli.research.concepts;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.research.concepts.Axis;
import org.tidewatch.research.concepts.Contrast;
import org.tidewatch.research.concepts.GroupComparison;
import org.tidewatch.research.concepts.WordGroup;
import org.tidewatch.research.concepts.WordPlots;
import picocli.CommandLine.Option;

/** The association test: the groups of words that it compares, and its table. */
final class GroupOptions {
    private static final int MOST_GROUPS = 10;
    private static final int MOST_IN_GROUP = 1000;
    private static final int FEWEST_PERMUTATIONS = 100;
    /** The smallest p-value must still show in six places. */
    private static final int MOST_PERMUTATIONS = 1_000_000;

    private static final List<String> HEADER = List.of(
            "axis",
            "group_a",
            "group_b",
            "words_a",
            "words_b",
            "mean_a",
            "mean_b",
            "effect_size",
            "p",
            "p_holm",
            "test");

    @Option(
            names = "--group",
            paramLabel = "NAME=WORDS",
            description = "Tests whether groups of words differ along the axes. Give two or more.")
    private List<String> typed = new ArrayList<>();

    @Option(
            names = "--group-file",
            paramLabel = "FILE",
            description = "The same from a table with the columns group and word.")
    private @Nullable Path file;

    @Option(
            names = "--permutations",
            paramLabel = "N",
            description = "Random deals of the words. With no more ways than this, the test is exact. Default: 200000.")
    private int permutations = 200_000;

    @Option(names = "--seed", paramLabel = "N", description = "For those deals. Default: 1.")
    private long seed = 1;

    @Nullable
    Path file() {
        return file;
    }

    /** Each group's words, or nothing if no test is asked for. */
    Map<String, List<String>> words(ConceptOptions usage) {
        var groups = new LinkedHashMap<String, List<String>>();
        for (String group : typed) {
            String[] parts = group.split("=", 2);
            usage.require(
                    parts.length == 2 && !parts[0].isBlank(),
                    "--group '%s': write a name, then =, then words with commas between them".formatted(group));
            wordsOf(parts[0].strip(), groups).addAll(WordLists.split("--group", parts[1]));
        }
        if (file != null) {
            WordLists.groupAndWord(file, usage.encoding())
                    .forEach(row -> wordsOf(row.get(0), groups).add(row.get(1)));
        }
        groups.replaceAll((name, words) -> WordLists.distinct(words));
        check(groups, usage);
        return groups;
    }

    void test(List<Axis> axes, List<WordGroup> groups, ConceptOptions outputs, PrintWriter out) {
        List<GroupComparison> tests = GroupComparison.ofAll(axes, groups, permutations, seed);
        TidyCsv.write(outputs.out(), out, HEADER, csv -> {
            for (GroupComparison test : tests) {
                Contrast contrast = test.contrast();
                csv.row(
                        test.axis(),
                        test.first().name(),
                        test.second().name(),
                        test.first().words().size(),
                        test.second().words().size(),
                        contrast.firstMean(),
                        contrast.secondMean(),
                        contrast.effectSize(),
                        contrast.p(),
                        test.holm(),
                        contrast.exact() ? "exact" : "monte_carlo");
            }
        });
        outputs.draw(() -> WordPlots.of(axes, groups, tests));
    }

    /** A name in another letter case is the same group. */
    private static List<String> wordsOf(String name, Map<String, List<String>> groups) {
        String known = groups.keySet().stream()
                .limit(MOST_GROUPS)
                .filter(other -> WordLists.folded(other).equals(WordLists.folded(name)))
                .findFirst()
                .orElse(name);
        return groups.computeIfAbsent(known, unused -> new ArrayList<>());
    }

    private void check(Map<String, List<String>> groups, ConceptOptions usage) {
        usage.require(
                permutations >= FEWEST_PERMUTATIONS && permutations <= MOST_PERMUTATIONS,
                "--permutations must be from %s to %s".formatted(FEWEST_PERMUTATIONS, MOST_PERMUTATIONS));
        usage.require(
                groups.size() != 1 && groups.size() <= MOST_GROUPS,
                "The test compares 2 to %s groups, not %s".formatted(MOST_GROUPS, groups.size()));
        var owners = new HashMap<String, String>();
        groups.forEach((name, words) -> {
            usage.require(
                    words.size() >= 2 && words.size() <= MOST_IN_GROUP,
                    "The group '%s' needs 2 to %s words, not %s".formatted(name, MOST_IN_GROUP, words.size()));
            for (String word : words) {
                String other = owners.put(WordLists.folded(word), name);
                usage.require(other == null, "'%s' is in two groups: %s and %s".formatted(word, other, name));
            }
        });
    }
}
