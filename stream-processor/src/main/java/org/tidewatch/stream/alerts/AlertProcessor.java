package org.tidewatch.stream.alerts;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.detect.CarriedHistory;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.detect.Watchlist;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/**
 * Keeps the hours and days of every series, and judges them in time order at progress markers. Rows come in any order,
 * and only at a marker are they a consistent picture. Each look judges every bucket that is not yet sealed, so a
 * verdict that a crash loses is made good by the next.
 */
final class AlertProcessor implements Processor<String, SignalUpdate, String, AlertUpdate> {
    static final String ROWS = "rows";
    /** For each grain, the start of the earliest bucket that has not had its last verdict. */
    static final String UNJUDGED = "unjudged";

    /** How often, on ingest's clock, open hours and revised buckets are looked at. A finished one does not wait. */
    private static final long LOOK = Duration.ofMinutes(5).toMillis();

    /** Hours are looked at more often at a seeded start, when someone is waiting to see that alerts work. */
    private static final long LOOK_ON_TRIAL = Duration.ofSeconds(20).toMillis();

    private static final long LONGEST_UNSEALED = Duration.ofDays(31).toMillis();

    private final SpikeDetector detector;
    private final Judging judging;
    private ProcessorContext<String, AlertUpdate> context;
    private History history;
    private KeptCoverage coverage;
    private KeptHandovers handovers;
    private KeyValueStore<String, Long> unjudged;
    private long lastLook = Long.MIN_VALUE;
    private long lastLookOnTrial;
    private boolean due;
    private boolean changed;

    AlertProcessor(SpikeDetector detector, Judging judging) {
        this.judging = judging;
        this.detector = detector;
    }

    @Override
    public void init(ProcessorContext<String, AlertUpdate> context) {
        this.context = context;
        coverage = new KeptCoverage(context.getStateStore(ROWS));
        history = new History(context.getStateStore(ROWS), coverage);
        handovers = new KeptHandovers(context.getStateStore(ROWS));
        unjudged = context.getStateStore(UNJUDGED);
    }

    @Override
    public void process(Record<String, SignalUpdate> record) {
        if (record.value() instanceof SignalRow row) {
            keep(row);
        } else if (record.value() instanceof SeriesSet set) {
            coverage.put(set);
        } else if (record.value() instanceof BucketCoverage covered) {
            keep(covered);
        } else if (record.value() instanceof Handover handover) {
            handovers.put(handover);
            due = true;
        } else if (record.value() instanceof Progress progress) {
            Consumer<AlertUpdate> out = update -> context.forward(record.withValue(update));
            if (due || progress.clock() / LOOK != lastLook) {
                look(progress.clock(), out);
            } else if (changed && progress.clock() - lastLookOnTrial >= LOOK_ON_TRIAL && handovers.anyOnTrial()) {
                lookAtHours(progress.clock(), out);
            }
            if (progress.clock() == Progress.END) {
                out.accept(new AlertUpdate.End());
            }
        }
    }

    private void keep(SignalRow row) {
        if (!isJudged(row.series().slice(), row.bucket(), row.stage())) {
            return;
        }
        if (row.series().seeded()) {
            if (isNeeded(row.bucket())) {
                history.put(row);
            }
            return;
        }
        SignalRow known = history.versionOf(row);
        if (known == null || replaces(row.revision(), known.revision(), known.stage())) {
            history.put(row);
            changed |= SpikeDetector.mayAlert(row);
            boolean news = known == null || known.stage() != row.stage() || known.coverage() != row.coverage();
            awaitVerdict(row.bucket(), row.stage(), news);
        }
    }

    private void keep(BucketCoverage covered) {
        if (!isJudged(Slice.ALL, covered.bucket(), covered.stage())) {
            return;
        }
        if (covered.seeded()) {
            if (isNeeded(covered.bucket())) {
                coverage.put(covered);
            }
            return;
        }
        BucketCoverage known = coverage.of(covered.bucket());
        if (known == null || replaces(covered.revision(), known.revision(), known.stage())) {
            coverage.put(covered);
            boolean news = known == null
                    || known.stage() != covered.stage()
                    || !known.parts().equals(covered.parts());
            awaitVerdict(covered.bucket(), covered.stage(), news);
        }
    }

    /** A seed may bring a year of hours at once. Those that no unsealed bucket will be judged from are not kept. */
    private boolean isNeeded(Bucket seeded) {
        return lastLook == Long.MIN_VALUE
                || seeded.end() > SpikeDetector.historyFor(seeded.grain(), lastLook * LOOK - LONGEST_UNSEALED);
    }

    private static boolean isJudged(Slice slice, Bucket bucket, Stage stage) {
        return Watchlist.watches(slice, bucket.grain()) && (bucket.grain() != Grain.DAY || stage != Stage.OPEN);
    }

    /** An equal revision is judged again: after a crash the stores may be ahead of the verdicts that were sent. */
    private static boolean replaces(long revision, long known, Stage knownStage) {
        return revision == known || (revision > known && knownStage != Stage.SEALED);
    }

    /** Has the next look judge the bucket. {@code news} is a change of its stage or coverage. */
    private void awaitVerdict(Bucket bucket, Stage stage, boolean news) {
        Long earliest = unjudged.get(bucket.grain().name());
        if (earliest == null || bucket.start() < earliest) {
            unjudged.put(bucket.grain().name(), bucket.start());
        }
        due |= stage == Stage.SEALED || (stage == Stage.CLOSED && news);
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

    private void lookAtHours(long clock, Consumer<AlertUpdate> out) {
        lastLookOnTrial = clock;
        changed = false;
        if (judge(Grain.HOUR, clock, out)) {
            out.accept(new AlertUpdate.Mark(clock, history.endOfLastDay(), detector.method()));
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
        HistorySnapshot snapshot = history.snapshot(grain);
        // An earlier day's threshold decides what it carries over. An earlier hour's decides nothing.
        Watchlist watchlist = snapshot.watchlistFrom(grain == Grain.DAY ? Long.MIN_VALUE : from);
        for (SeriesKey series : snapshot.seriesWithRowsFrom(from)) {
            boolean mayAlert = snapshot.mayAlertFrom(from, series);
            // A live series may have lost the posts of an alert, which an empty verdict withdraws.
            if (!mayAlert && judging != Judging.LIVE) {
                continue;
            }
            SpikeDetector.Findings found = mayAlert
                    ? detector.judge(
                            snapshot.rowsOf(series),
                            CarriedHistory.of(Ancestry.of(series, handovers::to), snapshot::rowsOf),
                            from,
                            clock,
                            watchlist)
                    : new SpikeDetector.Findings(List.of(), List.of());
            new AlertUpdate.Verdict(clock, series, grain, from, found.alerts(), found.nearMisses())
                    .inParts()
                    .forEach(out);
        }
        // The last marker has no later one to make good its loss, so it is answered in full each time.
        if (clock != Progress.END) {
            unjudged.put(grain.name(), snapshot.firstUnsealedFrom(from));
        }
        return true;
    }
}
