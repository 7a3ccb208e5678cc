package org.tidewatch.app.cli.research.concepts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.research.concepts.Contrast;
import org.tidewatch.research.concepts.GroupComparison;
import org.tidewatch.research.concepts.GroupTest;
import picocli.CommandLine.Option;

/** The association test: the groups of words that it compares, and its table. */
final class GroupOptions {
    static final List<String> HEADER = List.of(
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

    /** Null if no test is asked for. */
    @Nullable
    GroupTest test(ConceptOptions options) {
        var rows = new ArrayList<List<String>>();
        for (String group : typed) {
            String[] parts = group.split("=", 2);
            List<String> words = parts.length == 2 ? ConceptOptions.split("--group", parts[1]) : List.of();
            options.require(
                    !words.isEmpty() && !parts[0].isBlank(),
                    "--group '%s': write a name, then =, then words with commas between them".formatted(group));
            words.forEach(word -> rows.add(List.of(parts[0].strip(), word)));
        }
        if (file != null) {
            rows.addAll(options.wordFile(file).groupAndWord());
        }
        return rows.isEmpty() ? null : GroupTest.of(rows, permutations, seed);
    }

    static void write(GroupComparison test, TidyCsv csv) {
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
}
