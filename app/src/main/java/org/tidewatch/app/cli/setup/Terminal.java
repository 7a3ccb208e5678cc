package org.tidewatch.app.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.core.settings.Questions;

/** Takes answers from the keyboard, where a secret is not shown, or from the lines of standard input. */
final class Terminal implements Questions.Respondent {
    private final PrintWriter out;
    private final BufferedReader piped = new BufferedReader(new InputStreamReader(System.in, UTF_8));

    Terminal(PrintWriter out) {
        this.out = out;
    }

    /** Java 22 to 24 have a console for a pipe too, which reads its lines as well. */
    @Override
    @SuppressWarnings("SystemConsoleNull")
    public @Nullable String answer(String prompt, boolean secret) {
        out.print(prompt);
        out.flush();
        Console console = System.console();
        if (console == null) {
            return pipedLine();
        }
        if (!secret) {
            return console.readLine();
        }
        char[] typed = console.readPassword();
        return typed == null ? null : new String(typed);
    }

    @Override
    public void tell(String line) {
        out.println(Flags.in(line));
        out.flush();
    }

    private @Nullable String pipedLine() {
        try {
            String line = piped.readLine();
            tell("");
            return line;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
