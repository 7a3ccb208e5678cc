package org.tidewatch.runtime.replay;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.work.WorkContext;

/** Reports to the queue how a replay is getting on. */
public class ReplayReport implements Replay.Observer {
    private final WorkContext context;
    private final List<Recipient.Routing> drill;
    private final RejectSample rejects;

    public ReplayReport(WorkContext context, List<Recipient.Routing> drill) {
        this.context = context;
        this.drill = drill;
        this.rejects = new RejectSample(context::notice);
    }

    List<String> rejects() {
        return rejects.shown();
    }

    @Override
    public void rejected(Item.Reject reject) {
        rejects.accept(reject);
    }

    @Override
    public void reading(long inputs) {
        context.notice(String.format(Locale.ROOT, "Read %,d inputs.", inputs));
    }

    @Override
    public void counting(DataSet dataSet, boolean resumed) {
        if (resumed) {
            context.notice("Resuming '" + dataSet.name() + "' where it stopped.");
        }
        if (!drill.isEmpty()) {
            context.services().store().outbox().route(dataSet.id(), drill);
        }
        context.fills(dataSet);
    }

    @Override
    public void progress(long done, long total) {
        context.progress(done, total);
    }

    @Override
    public void playing(Duration remaining) {
        context.notice(String.format(
                Locale.ROOT,
                "Playing the days, which takes %d:%02d:%02d at this speed.",
                remaining.toHours(),
                remaining.toMinutesPart(),
                remaining.toSecondsPart()));
    }
}
