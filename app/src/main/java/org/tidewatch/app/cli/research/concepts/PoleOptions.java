package org.tidewatch.app.cli.research.concepts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.concepts.Poles;
import picocli.CommandLine.Option;

/** Which axes to use. */
final class PoleOptions {
    @Option(
            names = "--axis",
            paramLabel = "NAME",
            split = ",",
            description = "evaluation, potency or activity. Default: all three, unless you give poles.")
    private List<String> builtIn = new ArrayList<>();

    @Option(names = "--pair", paramLabel = "HIGH,LOW", description = "A pair of poles of your own axis. Give several.")
    private List<String> typed = new ArrayList<>();

    @Option(
            names = "--pair-file",
            paramLabel = "FILE",
            description = "More pairs: a table with the columns high and low.")
    private @Nullable Path file;

    @Nullable
    Path file() {
        return file;
    }

    List<Poles> poles(ConceptOptions usage) {
        List<Poles.Pair> pairs = pairs(usage);
        var poles = new ArrayList<Poles>();
        for (String axis : builtIn.isEmpty() && pairs.isEmpty() ? Poles.BUILT_IN : WordLists.distinct(builtIn)) {
            usage.require(
                    Poles.BUILT_IN.contains(WordLists.folded(axis)),
                    "--axis '%s': the built-in axes are %s".formatted(axis, String.join(", ", Poles.BUILT_IN)));
            poles.add(Poles.builtIn(WordLists.folded(axis)));
        }
        if (!pairs.isEmpty()) {
            String own = usage.name();
            usage.require(poles.stream().noneMatch(axis -> axis.name().equals(own)), "Two axes have the name " + own);
            poles.add(new Poles(own, pairs));
        }
        return poles;
    }

    private List<Poles.Pair> pairs(ConceptOptions usage) {
        var rows = new ArrayList<List<String>>();
        for (String pair : typed) {
            List<String> words = WordLists.split("--pair", pair);
            usage.require(
                    words.size() == 2, "--pair '%s': write two poles and a comma, as in rich,poor".formatted(pair));
            rows.add(words);
        }
        if (file != null) {
            rows.addAll(WordLists.highAndLow(file, usage.encoding()));
        }
        rows.forEach(row -> usage.require(
                !row.get(0).equalsIgnoreCase(row.get(1)), "'" + row.get(0) + "' is both poles of a pair"));
        List<Poles.Pair> pairs = rows.stream()
                .map(row -> new Poles.Pair(row.get(0), row.get(1)))
                .distinct()
                .toList();
        usage.require(
                pairs.size() <= Poles.MOST_PAIRS,
                "The axis has %s pairs, and the limit is %s".formatted(pairs.size(), Poles.MOST_PAIRS));
        return pairs;
    }
}
