package org.tidewatch.stream.alerts;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.detect.CarriedHistory;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.detect.Watchlist;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Grain;

/**
 * Keeps the hours and days of every series, and judges them in time order at progress markers. Rows come in any order,
 * and only at a marker are they a consistent picture. Each look judges every bucket that is not yet sealed, so a
 * verdict that a crash loses is made good by the next.
 */
final class Detection implements Processor<String, SignalUpdate, String, AlertUpdate> {
    static final String ROWS = "rows";
    /** For each grain, the start of the earliest bucket that has not had its last verdict. */
    static final String UNJUDGED = "unjudged";

    /** How often, on ingest's clock, open hours and revised buckets are looked at. A finished one does not wait. */
    private static final long LOOK = Duration.ofMinutes(5).toMillis();

    private final SpikeDetector detector;
    private final Judging judging;
    private ProcessorContext<String, AlertUpdate> context;
    private History history;
    private KeptHandovers handovers;
    private KeyValueStore<String, Long> unjudged;
    private long lastLook = Long.MIN_VALUE;
    private boolean due;

    Detection(SpikeDetector detector, Judging judging) {
        this.judging = judging;
        this.detector = detector;
    }

    @Override
    public void init(ProcessorContext<String, AlertUpdate> context) {
        this.context = context;
        history = new History(context.getStateStore(ROWS));
        handovers = new KeptHandovers(context.getStateStore(ROWS));
        unjudged = context.getStateStore(UNJUDGED);
    }

    @Override
    public void process(Record<String, SignalUpdate> record) {
        if (record.value() instanceof SignalRow row) {
            keep(row);
        } else if (record.value() instanceof Handover handover) {
            handovers.put(handover);
            due = true;
        } else if (record.value() instanceof Progress progress) {
            Consumer<AlertUpdate> out = update -> context.forward(record.withValue(update));
            if (due || progress.clock() / LOOK != lastLook) {
                look(progress.clock(), out);
            }
            if (progress.clock() == Progress.END) {
                out.accept(new AlertUpdate.End());
            }
        }
    }

    private void keep(SignalRow row) {
        Grain grain = row.bucket().grain();
        if (!Watchlist.watches(row.series().slice(), grain) || (grain == Grain.DAY && row.stage() == Stage.OPEN)) {
            return;
        }
        SignalRow known = history.versionOf(row);
        // An equal revision is judged again: after a crash the stores may be ahead of the verdicts that were sent.
        if (known == null
                || row.revision() == known.revision()
                || (row.revision() > known.revision() && known.stage() != Stage.SEALED)) {
            history.put(row);
            Long earliest = unjudged.get(grain.name());
            if (earliest == null || row.bucket().start() < earliest) {
                unjudged.put(grain.name(), row.bucket().start());
            }
            due |= row.stage() == Stage.SEALED || (row.stage() == Stage.CLOSED && isNews(row, known));
        }
    }

    private static boolean isNews(SignalRow row, @Nullable SignalRow known) {
        return known == null || known.stage() != row.stage() || known.coverage() != row.coverage();
    }

    private void look(long clock, Consumer<AlertUpdate> out) {
        lastLook = clock / LOOK;
        due = false;
        // Hours never wait for the end, or they would all have to be kept.
        boolean judged = judge(Grain.HOUR, clock, out);
        if (judging != Judging.AT_END || clock == Progress.END) {
            judged |= judge(Grain.DAY, clock, out);
            if (judged) {
                out.accept(new AlertUpdate.Mark(clock, history.endOfLastDay(), detector.method()));
            }
        }
    }

    private boolean judge(Grain grain, long clock, Consumer<AlertUpdate> out) {
        Long from = unjudged.get(grain.name());
        if (from == null) {
            return false;
        }
        if (grain == Grain.HOUR || judging == Judging.LIVE) {
            long needed = SpikeDetector.historyFor(grain, from);
            if (history.forget(grain, needed) && grain == Grain.DAY) {
                handovers.forget(needed);
            }
        }
        var watchlist = new Watchlist();
        long unsealed = Long.MAX_VALUE;
        History.Snapshot series = history.series(grain);
        for (List<SignalRow> rows : series) {
            for (SignalRow row : rows) {
                // An earlier day's threshold decides what it carries over. An earlier hour's decides nothing.
                if (grain == Grain.DAY || row.bucket().start() >= from) {
                    watchlist.add(row);
                }
                if (row.stage() != Stage.SEALED && row.bucket().start() >= from) {
                    unsealed = Math.min(unsealed, row.bucket().start());
                }
            }
        }
        for (List<SignalRow> rows : series) {
            if (rows.get(rows.size() - 1).bucket().start() >= from) {
                var carried = CarriedHistory.of(Ancestry.of(rows.get(0).series(), handovers::to), series::rowsOf);
                SpikeDetector.Findings found = detector.judge(rows, carried, from, clock, watchlist);
                new AlertUpdate.Verdict(clock, rows.get(0).series(), grain, from, found.alerts(), found.nearMisses())
                        .inParts()
                        .forEach(out);
            }
        }
        // The last marker has no later one to make good its loss, so it is answered in full each time.
        if (clock != Progress.END) {
            unjudged.put(grain.name(), unsealed == Long.MAX_VALUE ? null : unsealed);
        }
        return true;
    }
}
