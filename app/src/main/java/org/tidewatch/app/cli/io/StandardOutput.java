package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import org.tidewatch.core.TidewatchException;

/** A {@link PrintWriter} swallows its failures, which would let a cut-off table pass for a whole one. */
public final class StandardOutput {
    private StandardOutput() {}

    public static void requireTaken(PrintWriter out) {
        if (out.checkError()) {
            throw new TidewatchException("Standard output is closed or full.");
        }
    }
}
