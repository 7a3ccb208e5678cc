package org.tidewatch.app.cli.research;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command that makes a signal file again. */
public final class Remake {
    private Remake() {}

    /**
     * The command as it would be typed again.
     *
     * @param options those that bear on the file and take a value, which are repeated if they were given
     */
    public static String of(CommandSpec command, List<String> parameters, String... options) {
        var words = new ArrayList<>(parameters);
        for (String name : options) {
            OptionSpec option = command.commandLine().getParseResult().matchedOption(name);
            if (option != null) {
                option.originalStringValues().forEach(value -> words.addAll(List.of(name, value)));
            }
        }
        return command.qualifiedName() + " "
                + words.stream().map(Remake::quoted).collect(joining(" "));
    }

    private static String quoted(String word) {
        return word.matches("[\\w.,/@=:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
