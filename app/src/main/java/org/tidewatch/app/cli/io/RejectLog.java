package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import java.util.function.Consumer;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.replay.RejectSample;

/** Shows the first unreadable inputs as they are met, and every file that broke off. It counts them all. */
public final class RejectLog implements Consumer<Item.Reject> {
    private final PrintWriter err;
    private final RejectSample sample;

    public RejectLog(PrintWriter err) {
        this.err = err;
        this.sample = new RejectSample(line -> err.println(Flags.in(line)));
    }

    @Override
    public void accept(Item.Reject reject) {
        sample.accept(reject);
    }

    public long count() {
        return sample.count();
    }

    /** For a command that answers line by line. */
    public void printCount() {
        if (count() > 0) {
            err.println("Lines that could not be read, and have no output: " + count());
        }
    }
}
