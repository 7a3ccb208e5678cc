package org.tidewatch.runtime.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tidewatch.ingest.Item;

/** Keeps the first unreadable inputs, and every file that broke off. It counts them all. */
public final class RejectSample implements Consumer<Item.Reject> {
    private static final int SHOWN = 20;

    private final Consumer<String> notices;
    private final List<String> shown = new ArrayList<>();
    private long count;

    /** The notices get each line as it is met. */
    public RejectSample(Consumer<String> notices) {
        this.notices = notices;
    }

    @Override
    public void accept(Item.Reject reject) {
        if (++count <= SHOWN || reject.endsFile()) {
            String line = reject.message().replaceAll("\\p{Cntrl}", " ");
            shown.add(line);
            notices.accept(line);
        } else if (count == SHOWN + 1) {
            notices.accept("More lines cannot be read; only the first " + SHOWN + " are shown.");
        }
    }

    public List<String> shown() {
        return shown;
    }

    public long count() {
        return count;
    }
}
