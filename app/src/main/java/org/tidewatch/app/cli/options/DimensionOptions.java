package org.tidewatch.app.cli.options;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.tidewatch.core.series.Dimension;
import picocli.CommandLine.Option;

/** The dimensions whose rows a table holds only on request. */
public final class DimensionOptions {
    @Option(
            names = "--by",
            paramLabel = "DIMENSION",
            description = "Adds the rows of each value of a dimension, such as language; may be repeated.")
    private Set<Dimension> dimensions = new LinkedHashSet<>();

    @Option(names = "--by-language", description = "The same as --by language.")
    private boolean byLanguage;

    public Set<Dimension> chosen() {
        var chosen = new HashSet<>(dimensions);
        if (byLanguage) {
            chosen.add(Dimension.LANGUAGE);
        }
        return chosen;
    }
}
