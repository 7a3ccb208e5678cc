package org.tidewatch.app.cli.research.concepts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.research.Remake;
import org.tidewatch.core.table.WordList;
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

    void addTo(Remake remake) {
        remake.repeated("--axis", builtIn).repeated("--pair", typed).option("--pair-file", file);
    }

    List<Poles> poles(ConceptOptions options) {
        var pairs = new ArrayList<List<String>>();
        for (String pair : typed) {
            List<String> words = ConceptOptions.split("--pair", pair);
            options.require(
                    words.size() == 2, "--pair '%s': write two poles and a comma, as in rich,poor".formatted(pair));
            pairs.add(words);
        }
        if (file != null) {
            pairs.addAll(options.wordFile(file).highAndLow());
        }
        List<String> named = builtIn.isEmpty() && pairs.isEmpty() ? Poles.BUILT_IN : builtIn;
        return Stream.concat(
                        named.stream().map(WordList::folded).distinct().map(Poles::builtIn),
                        pairs.isEmpty() ? Stream.empty() : Stream.of(Poles.of(options.name(), pairs)))
                .toList();
    }
}
