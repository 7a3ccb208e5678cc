package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import java.util.function.Consumer;

/** Prints what a service or a reader has to say besides its result. */
public final class Notes {
    private Notes() {}

    /** A note may quote a file, whose control characters must not reach the terminal. */
    public static Consumer<String> to(PrintWriter err) {
        return note -> err.println(Flags.in(note).replaceAll("\\p{Cc}", " "));
    }
}
