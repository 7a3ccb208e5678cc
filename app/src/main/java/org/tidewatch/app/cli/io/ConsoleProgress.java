package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import java.util.function.Consumer;
import org.tidewatch.research.ProgressListener;

/** Shows a service's progress and notes on standard error. */
public final class ConsoleProgress implements ProgressListener {
    private final Consumer<String> notes;
    private final ProgressBar bar;
    private volatile boolean shown;

    public ConsoleProgress(PrintWriter err) {
        notes = Notes.to(err);
        bar = new ProgressBar(err, Boolean.getBoolean("tidewatch.terminal"));
    }

    @Override
    public void show(long done, long total) {
        shown = true;
        bar.show(done, total);
    }

    @Override
    public void note(String note) {
        notes.accept(note);
        if (!shown) {
            // What came before, such as a download, says nothing of the time that is left.
            bar.start();
        }
    }
}
