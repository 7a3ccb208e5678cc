package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What a command said when it was run in this process. */
public record Ran(String out, String err) {
    public static Ran exits(int status, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int actual = TidewatchCommand.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        assertThat(actual).as("exit status; it said: %s%s", out, err).isEqualTo(status);
        assertThat(err.toString()).doesNotContain("\tat ");
        return new Ran(out.toString(), err.toString());
    }
}
