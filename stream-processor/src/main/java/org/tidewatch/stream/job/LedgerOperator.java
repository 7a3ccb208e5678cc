package org.tidewatch.stream.job;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.ArchiveSample;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.Ledger;
import org.tidewatch.core.count.LedgerEntry;
import org.tidewatch.core.count.StandbyLedger;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.ScorerSettings;

/** Keeps the {@link Ledger}, keyed by post id, and so matches topics and scores posts in batches. */
final class LedgerOperator extends ExpiringOperator<EncodedInput, Change> {
    static final OutputTag<RowsAndAccounts> ACCOUNTS =
            new OutputTag<>("accounts", TypeInformation.of(RowsAndAccounts.class));
    static final OutputTag<byte[]> EVIDENCE = new OutputTag<>("evidence", TypeInformation.of(byte[].class));
    /** Changes to posts that may be reposted, and to reposts that wait for their original's topics and signals. */
    static final OutputTag<Change> TO_CREDIT = new OutputTag<>("to-credit", TypeInformation.of(Change.class));

    private static final long serialVersionUID = 1L;
    /** Enough for the scorer to find several posts of each length. */
    private static final int BATCH = 2048;
    /** While it keeps up, it scores between checkpoints too, when the cores would otherwise be idle. */
    private static final int PROMPT_BATCH = 48;

    private static final long PROMPT_MILLIS = 1_500;

    private transient List<PostEvent> batch;
    private transient Map<String, LedgerEntry> stored;
    private transient ValueState<LedgerEntry> entry;
    private transient BiFunction<List<PostEvent>, Map<String, LedgerEntry>, Ledger.Result> ledger;
    private transient @Nullable Scorer scorer;
    private transient @Nullable Scorer standby;

    LedgerOperator(JobSpec spec) {
        super(spec);
    }

    @Override
    public void open() throws Exception {
        super.open();
        batch = new ArrayList<>();
        stored = new HashMap<>();
        entry = getPartitionedState(new ValueStateDescriptor<>("entry", LedgerEntry.class));
        ScorerSettings scoring = spec.scoringHere();
        scorer = scoring == null ? Scorer.OFF : SharedScorer.acquire(scoring, Gpus.indexFor(getRuntimeContext()));
        if (!spec.plan().equals(spec.plan().scoredBy(scorer.fingerprint(), scorer.customTasks()))) {
            throw new TidewatchException("The model that the job loaded is not the one that its series are for");
        }
        Ledger whole = ledgerOf(scorer);
        ledger = whole::apply;
        // A replay stops instead, and goes on when it is run again, so that its result does not depend on an outage.
        if (!spec.bounded() && scoring != null && !scoring.equals(scoring.withoutSlowSignals())) {
            standby = SharedScorer.acquire(scoring.withoutSlowSignals(), Gpus.indexFor(getRuntimeContext()));
            Logger log = LoggerFactory.getLogger(LedgerOperator.class);
            ledger = new StandbyLedger(whole, ledgerOf(standby), InstantSource.system(), log::warn)::apply;
        }
    }

    private Ledger ledgerOf(Scorer scoring) {
        int subtasks = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
        // The subtasks' shares of an archive are not quite equal, and the store cuts off the surplus.
        return new Ledger(spec.plans(), scoring, ArchiveSample.SIZE / subtasks * 21 / 20);
    }

    @Override
    protected boolean gather(EncodedInput input) throws Exception {
        PostEvent event = Records.read(input.json(), PostEvent.class);
        LedgerEntry known = entry.value();
        if (known != null) {
            stored.put(event.id(), known);
        }
        keepAlive(event.arrival());
        batch.add(event);
        boolean keepingUp = event.arrival() > System.currentTimeMillis() - PROMPT_MILLIS;
        return batch.size() >= (keepingUp ? PROMPT_BATCH : BATCH);
    }

    @Override
    protected void flush(long clock) throws Exception {
        if (batch.isEmpty()) {
            return;
        }
        Ledger.Result result = ledger.apply(batch, stored);
        batch.clear();
        stored.clear();
        for (var changed : result.entries().entrySet()) {
            setCurrentKey(changed.getKey());
            entry.update(changed.getValue());
        }
        for (Change change : result.changes()) {
            if (change.contribution().original() == null) {
                emit(change);
            }
            if (spec.linked()) {
                emit(TO_CREDIT, change);
            }
        }
        result.evidence().forEach(evidence -> emit(EVIDENCE, Records.write(evidence)));
        emit(ACCOUNTS, new RowsAndAccounts(List.of(), result.accounts()));
    }

    @Override
    protected void expire() {
        entry.clear();
    }

    @Override
    public void close() throws Exception {
        if (scorer != null) {
            scorer.close();
        }
        if (standby != null) {
            standby.close();
        }
        super.close();
    }
}
