package org.tidewatch.app.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes every command's help as one page, on which an option that several commands share is described once. */
final class CommandReference {
    private static final int SHARED_BY = 4;
    private static final String HEAD = """
            # Commands

            This page is generated from each command's `--help`. The exit status is 0 when done, 1 on failure and 2 for wrong
            usage. Results go to standard output, and messages to standard error. An option marked `...` may be given several
            times. What a command "also takes" is under [shared options](#shared-options).
            """;

    private final List<CommandSpec> commands;
    private final Map<String, Long> uses;

    CommandReference(CommandLine root) {
        commands = below(root).toList();
        uses = allOptions().collect(groupingBy(CommandReference::item, counting()));
    }

    String markdown() {
        return HEAD
                + commands.stream()
                        .filter(command -> command.parent().parent() == null)
                        .map(command -> "[%1$s](#%1$s)".formatted(command.name()))
                        .collect(joining(" · ", "\n", "\n"))
                + commands.stream().map(this::section).collect(joining())
                + "\n## Shared options\n\n"
                + allOptions()
                        .filter(this::isShared)
                        .map(CommandReference::item)
                        .distinct()
                        .sorted()
                        .collect(joining());
    }

    Stream<ArgSpec> allArguments() {
        return commands.stream().flatMap(command -> command.args().stream());
    }

    private Stream<OptionSpec> allOptions() {
        return commands.stream().flatMap(CommandReference::optionsOf);
    }

    private String section(CommandSpec command) {
        String shared = optionsOf(command)
                .filter(this::isShared)
                .map(option -> "`" + familyOf(option) + "`")
                .distinct()
                .collect(joining(", "));
        String items = Stream.<ArgSpec>concat(
                        command.positionalParameters().stream(),
                        optionsOf(command).filter(option -> !isShared(option)))
                .map(CommandReference::item)
                .collect(joining());
        return "\n## " + command.qualifiedName().substring("tidewatch ".length()) + "\n\n"
                + text(command.usageMessage().description())
                + (shared.isEmpty() ? "" : " It also takes " + shared + ".")
                + "\n"
                + (items.isEmpty() ? "" : "\n" + items);
    }

    private boolean isShared(OptionSpec option) {
        return Objects.requireNonNull(uses.get(item(option))) >= SHARED_BY;
    }

    private static Stream<CommandSpec> below(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .flatMap(child -> Stream.concat(Stream.of(child.getCommandSpec()), below(child)));
    }

    private static String familyOf(OptionSpec option) {
        return option.longestName().replaceAll("--model-.*", "--model-*").replaceAll("--.*-column", "--*-column");
    }

    /** By name, since reflection gives them in no certain order. */
    private static Stream<OptionSpec> optionsOf(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.hidden() && !option.usageHelp() && !option.versionHelp())
                .sorted(Comparator.comparing(OptionSpec::longestName));
    }

    private static String item(ArgSpec argument) {
        String label = argument.arity().max() == 0 ? "" : argument.paramLabel();
        String usage = argument instanceof OptionSpec option ? option.longestName() + " " + label : label;
        return "- `%s%s`: %s\n"
                .formatted(usage.strip(), argument.isMultiValue() ? "..." : "", text(argument.description()));
    }

    private static String text(String[] lines) {
        return String.join(" ", lines)
                .replaceAll("(%n|\\s)+", " ")
                .replace("%%", "%")
                .replaceAll("[*<]", "\\\\$0");
    }
}
