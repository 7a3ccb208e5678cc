package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class DocsCommandsTest {
    private static final String QUOTED = "'[^']*'|\"[^\"]*\"";
    /** From the command's name to the end of its line, or to the shell's next operator or comment. */
    private static final String ARGUMENTS = "(?m)(?:^ *|\\./|=/\\S+/)tidewatch ((?:" + QUOTED + "|[^'\"|&;<>)#\n])++)";

    private final CommandLine tidewatch = TidewatchCommand.commandLine();

    @Test
    void everyCommandLineParses() {
        assertThat(Project.pages().stream().flatMap(DocsCommandsTest::commandLinesOf))
                .hasSizeGreaterThan(30)
                .allSatisfy(line -> assertThatCode(() -> parse(wordsOf(line))).doesNotThrowAnyException());
    }

    /** As in "{@code replay --serve} opens the dashboard". */
    @Test
    void everyOptionThatTheProseGivesACommandIsItsOwn() {
        assertThat(Project.pages().stream()
                        .flatMap(page ->
                                Project.find("`(?:tidewatch )?([a-z-]+ --[^`]*)`", Project.prose(page)).stream())
                        .filter(span -> tidewatch.getSubcommands().containsKey(wordsOf(span)[0])))
                .isNotEmpty()
                .allSatisfy(span -> assertThat(tidewatch.getSubcommands().get(wordsOf(span)[0]))
                        .satisfies(command -> assertThat(
                                        command.getCommandSpec().optionsMap())
                                .containsKeys(Project.find(" (--[a-z-]+)", span).toArray(String[]::new))));
    }

    /** With no command beside it. The benchmarks' page names those of its own scripts. */
    @Test
    void everyOptionThatTheManualNamesExists() {
        List<String> known = new CommandReference(tidewatch)
                .allArguments()
                .flatMap(argument -> argument instanceof OptionSpec option ? Stream.of(option.names()) : Stream.empty())
                .toList();

        assertThat(Project.pages().stream()
                        .filter(page -> page.startsWith(Project.ROOT.resolve("docs")))
                        .filter(page -> !page.endsWith("benchmarks.md"))
                        .flatMap(page -> Project.find("`(--[a-z-]+)[ `]", Project.prose(page)).stream()))
                .isNotEmpty()
                .isSubsetOf(known);
    }

    /** Anew for each line, as some options remember what an earlier one gave them. */
    private static void parse(String[] words) {
        TidewatchCommand.commandLineFor(words).parseArgs(words);
    }

    private static Stream<String> commandLinesOf(Path page) {
        return Project.CODE_BLOCK
                .matcher(Project.read(page))
                .results()
                .filter(block -> List.of("sh", "ini").contains(block.group(1)))
                .flatMap(block -> Project.find(ARGUMENTS, block.group(2).replace("\\\n", "")).stream());
    }

    private static String[] wordsOf(String line) {
        return Project.find("((?:" + QUOTED + "|[^\\s'\"])++)", line).stream()
                .map(word -> word.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"))
                .toArray(String[]::new);
    }
}
