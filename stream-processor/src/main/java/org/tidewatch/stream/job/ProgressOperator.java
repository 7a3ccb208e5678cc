package org.tidewatch.stream.job;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.tidewatch.core.Records;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;

/** Brings every subtask's rows and accounts together, and ends each checkpoint's with a marker. */
final class ProgressOperator extends BatchingOperator<RowsAndAccounts, CheckpointRecords> {
    private static final long serialVersionUID = 1L;

    private transient ListState<Progress> saved;
    private transient Map<Outcome, Long> accounts;
    private transient List<byte[]> rows;
    private transient long clock;
    private transient boolean changed;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        saved = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("progress", Progress.class));
        accounts = new EnumMap<>(Outcome.class);
        rows = new ArrayList<>();
        clock = Long.MIN_VALUE;
        for (Progress progress : saved.get()) {
            accounts.putAll(progress.accounts());
            clock = progress.clock();
        }
    }

    @Override
    protected boolean gather(RowsAndAccounts results) {
        rows.addAll(results.rows());
        results.accounts().forEach((outcome, change) -> accounts.merge(outcome, change, Long::sum));
        changed = true;
        return false;
    }

    @Override
    protected void flush(long reached) {
        if (changed || reached > clock) {
            clock = Math.max(clock, reached);
            changed = false;
            rows.add(Records.write(new Progress(clock, accounts, checkpoint())));
            emit(new CheckpointRecords(rows, List.of()));
            rows = new ArrayList<>();
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        saved.update(List.of(new Progress(clock, new EnumMap<>(accounts))));
    }
}
