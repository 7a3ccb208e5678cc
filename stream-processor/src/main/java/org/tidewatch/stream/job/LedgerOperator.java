package org.tidewatch.stream.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.ArchiveSample;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.LateScore;
import org.tidewatch.core.count.Ledger;
import org.tidewatch.core.count.LedgerEntry;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.core.count.PendingScore;
import org.tidewatch.core.count.ThemeFeed;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;

/** Keeps the {@link Ledger}, keyed by post id, and so matches topics and scores posts in batches. */
final class LedgerOperator extends ExpiringOperator<EncodedInput, Change> {
    static final OutputTag<RowsAndAccounts> ACCOUNTS =
            new OutputTag<>("accounts", TypeInformation.of(RowsAndAccounts.class));
    static final OutputTag<byte[]> EVIDENCE = new OutputTag<>("evidence", TypeInformation.of(byte[].class));
    /** Changes to posts that may be reposted, and to reposts that wait for their original's topics and signals. */
    static final OutputTag<Change> TO_CREDIT = new OutputTag<>("to-credit", PackedType.CHANGE);

    private static final long serialVersionUID = 1L;
    /** Enough for the scorer to find several posts of each length. */
    private static final int BATCH = 2048;
    /** While it keeps up, it scores between checkpoints too, when the cores would otherwise be idle. */
    private static final int PROMPT_BATCH = 48;

    private static final long PROMPT_MILLIS = 1_500;
    /** A post that will not be scored takes this part of a place in a batch, so that the scorer still gets enough at once. */
    private static final int DROPPED_TEXTS_TO_A_PLACE = 16;

    private transient List<PostEvent> batch;
    private transient int droppedTexts;
    private transient Map<String, LedgerEntry> stored;
    /** The posts of the batch whose entries are kept. */
    private transient Set<String> loaded;

    private transient ValueState<LedgerEntry> entry;
    private transient ListState<byte[]> savedPending;
    private transient Ledger ledger;
    private transient SlowSignals slowSignals;
    private transient @Nullable Scorer scorer;
    private transient @Nullable EarlierModels earlierModels;
    private transient @Nullable PlanScorers planScorers;

    private transient volatile int pendingScores;

    LedgerOperator(JobSpec spec) {
        super(spec);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        // Every subtask restores all, since posts move when the job is rescaled.
        savedPending = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("pending-scores", byte[].class));
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        savedPending.update(List.of(Json.write(slowSignals.pending())));
    }

    @Override
    public void open() throws Exception {
        super.open();
        batch = new ArrayList<>();
        stored = new HashMap<>();
        loaded = new HashSet<>();
        entry = getPartitionedState(new ValueStateDescriptor<>("entry", LedgerEntry.class));
        slowSignals = new SlowSignals();
        ledger = openLedger();
        ledger.expect(spec.recurring());
        if (spec.themes() && spec.bounded()) {
            ledger.feed(new ThemeFeed(spec.plans(), record -> emit(EVIDENCE, record)));
        }
        for (byte[] saved : savedPending.get()) {
            Stream.of(Json.read(saved, PendingScore[].class))
                    .filter(pending -> isOwn(pending.post()))
                    .forEach(slowSignals::add);
        }
        getRuntimeContext().getMetricGroup().gauge(OperatorMetric.PENDING_SCORES.flinkName(), () -> pendingScores);
    }

    private Ledger openLedger() {
        ScorerSettings scoring = spec.scoringHere();
        int gpu = Gpus.indexFor(getRuntimeContext());
        if (scoring != null && !spec.bounded()) {
            // A replay waits for its slow signals instead, so that its result depends on neither timing nor an outage.
            for (CustomSignal signal : scoring.slowSignals()) {
                slowSignals.start(SharedScorer.acquire(signal, scoring, gpu));
            }
            scoring = scoring.withoutSlowSignals();
            earlierModels = new EarlierModels(scoring, new PlanLog(spec.kafka(), spec.dataSet())::scoringOf, gpu);
        }
        scorer = scoring == null ? Scorer.OFF : SharedScorer.acquire(scoring, gpu, spec.themes());
        Scorer usual = scorer;
        if (scoring != null && !spec.bounded()) {
            planScorers = new PlanScorers(
                    usual, scoring, new PlanLog(spec.kafka(), spec.dataSet())::signalsOf, gpu, spec.themes());
        }
        var tasks = new ArrayList<>(scorer.customTasks());
        tasks.addAll(slowSignals.tasks());
        if (!spec.plan().equals(spec.plan().scoredBy(scorer.fingerprint(), tasks))) {
            throw new TidewatchException("The model that the job loaded is not the one that its series are for");
        }
        int subtasks = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
        // The subtasks' shares of an archive are not quite equal, and the store cuts off the surplus.
        int sampleSize = spec.bounded() && !spec.sampled() ? 0 : ArchiveSample.SIZE / subtasks * 21 / 20;
        return new Ledger(
                spec.plans(),
                scorer,
                slowSignals.tasks(),
                earlierModels == null ? model -> Scorer.OFF : earlierModels::scorerOf,
                planScorers == null ? plan -> usual : planScorers::scorerOf,
                sampleSize);
    }

    private boolean isOwn(String post) {
        TaskInfo task = getRuntimeContext().getTaskInfo();
        return KeyGroupRangeAssignment.assignKeyToParallelOperator(
                        post, task.getMaxNumberOfParallelSubtasks(), task.getNumberOfParallelSubtasks())
                == task.getIndexOfThisSubtask();
    }

    @Override
    protected boolean gather(EncodedInput input) throws Exception {
        PostEvent event = Records.read(input.bytes(), PostEvent.class);
        if (spec.recurring().concern(event)) {
            load(event.id());
            keepAlive(event.arrival());
        }
        batch.add(event);
        droppedTexts += event instanceof Post post && post.textDropped() ? 1 : 0;
        boolean keepingUp = event.arrival() > System.currentTimeMillis() - PROMPT_MILLIS;
        return batch.size() - droppedTexts + droppedTexts / DROPPED_TEXTS_TO_A_PLACE
                >= (keepingUp ? PROMPT_BATCH : BATCH);
    }

    @Override
    protected void flush(long clock) throws Exception {
        if (!batch.isEmpty()) {
            commit(ledger.apply(batch, stored));
            batch.clear();
            droppedTexts = 0;
        }
        List<LateScore> scores = slowSignals.drain();
        if (!scores.isEmpty()) {
            for (LateScore score : scores) {
                setCurrentKey(score.pending().post());
                load(score.pending().post());
            }
            commit(ledger.amend(scores, stored));
        }
        if (earlierModels != null) {
            earlierModels.closeIfIdle();
        }
    }

    /** No bucket may seal while a slow signal has yet to score one of its posts. */
    @Override
    protected long clockToPassOn(long clock) {
        List<PendingScore> pending = slowSignals.pending();
        pendingScores = pending.size();
        return pending.stream()
                .mapToLong(score -> score.dueTime(spec.schedule()))
                .reduce(clock, Math::min);
    }

    /** Reads the entry of the current key. */
    private void load(String post) throws IOException {
        loaded.add(post);
        LedgerEntry known = entry.value();
        if (known != null) {
            stored.put(post, known);
        }
    }

    private void commit(Ledger.Result result) throws IOException {
        stored.clear();
        result.pending().forEach(slowSignals::add);
        for (String post : loaded) {
            LedgerEntry changed = result.entries().get(post);
            if (changed != null) {
                keep(post, changed);
            }
        }
        loaded.clear();
        for (Change change : result.changes()) {
            if (change.contribution().original() == null) {
                emit(change);
            }

            if (change.contribution().original() != null || spec.recurring().hasPost(change.post())) {
                emit(TO_CREDIT, change);
            }
        }
        result.evidence().forEach(evidence -> emit(EVIDENCE, Records.write(evidence)));
        emit(ACCOUNTS, new RowsAndAccounts(List.of(), result.accounts()));
    }

    private void keep(String post, LedgerEntry changed) throws IOException {
        setCurrentKey(post);
        entry.update(changed);
        if (changed.deleted()) {
            slowSignals.remove(post);
        } else if (changed.concealed()) {
            slowSignals.conceal(post);
        }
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
        if (slowSignals != null) {
            slowSignals.close();
        }
        if (earlierModels != null) {
            earlierModels.close();
        }
        if (planScorers != null) {
            planScorers.close();
        }
        super.close();
    }
}
