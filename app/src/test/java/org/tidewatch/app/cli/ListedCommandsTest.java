package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class ListedCommandsTest {
    @ParameterizedTest
    @ValueSource(strings = {"--help", "replay --help", "datasets show --help", "scoer", "detect --nope", "completion"})
    void leavingOutUnneededCommandsChangesNoAnswer(String line) {
        String[] arguments = line.split(" ", -1);

        assertThat(answer(TidewatchCommand.commandLineFor(arguments), arguments))
                .isEqualTo(answer(TidewatchCommand.commandLine(), arguments));
    }

    @Test
    void withNoArgumentItListsTheCommands() {
        assertThat(answer(TidewatchCommand.commandLineFor(), new String[0]))
                .contains("Commands:", "replay")
                .endsWith("status 2");
    }

    private static String answer(CommandLine command, String[] arguments) {
        var said = new StringWriter();
        var writer = new PrintWriter(said);
        int status = command.setOut(writer).setErr(writer).execute(arguments);
        return said + "status " + status;
    }
}
