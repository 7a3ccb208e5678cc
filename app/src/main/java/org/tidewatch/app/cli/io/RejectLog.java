package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tidewatch.ingest.Item;

/** Shows the first unreadable inputs as they are met, and every file that broke off. It counts them all. */
public final class RejectLog implements Consumer<Item.Reject> {
    private static final int SHOWN = 20;

    private final PrintWriter err;
    private final List<String> shown = new ArrayList<>();
    private long count;

    public RejectLog(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void accept(Item.Reject reject) {
        if (++count <= SHOWN || reject.endsFile()) {
            String line = Flags.in(reject.message()).replaceAll("\\p{Cntrl}", " ");
            shown.add(line);
            err.println(line);
        } else if (count == SHOWN + 1) {
            err.println("More lines cannot be read; only the first " + SHOWN + " are shown.");
        }
    }

    public List<String> shown() {
        return shown;
    }

    public long count() {
        return count;
    }

    /** For a command that answers line by line. */
    public void printCount() {
        if (count > 0) {
            err.println("Lines that could not be read, and have no output: " + count);
        }
    }
}
