package org.tidewatch.core.settings;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/** Gathers what is wrong with the settings, so that the user hears of everything at once. */
final class Problems {
    /** For a problem with {@code --source}, which has no place in the file. */
    static final int NO_LINE = 0;

    private record Problem(int line, String cause) {}

    private final @Nullable Path file;
    private final Set<Problem> found = new LinkedHashSet<>();

    Problems(@Nullable Path file) {
        this.file = file;
    }

    void add(int line, String cause) {
        found.add(new Problem(line, cause));
    }

    void requireNone() {
        if (!found.isEmpty()) {
            throw failure();
        }
    }

    TidewatchException failure() {
        List<String> lines = found.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .map(problem -> placeOf(problem) + ": " + problem.cause())
                .toList();
        String heading = lines.size() == 1 ? "" : "The settings have " + lines.size() + " problems:\n";
        return new TidewatchException(lines.stream().collect(Collectors.joining("\n", heading, "")));
    }

    private String placeOf(Problem problem) {
        return problem.line() == NO_LINE ? new Setting("source").toString() : file + ":" + problem.line();
    }
}
