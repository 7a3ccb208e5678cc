package org.tidewatch.runtime.work;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkProgress;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.work.WorkTable;

/** What running work may use, and where it reports. Safe to use from several threads. */
public final class WorkContext {
    private static final int MOST_NOTICES = 1_000;

    private final long id;
    private final Services services;
    private final Host host;
    private final StoredQueue queue;
    private final WorkTable table;
    private final List<String> notices;
    private @Nullable String dataSetId;
    private long done;
    private @Nullable Long total;
    private WorkProgress stored;

    WorkContext(long id, Services services, Host host, StoredQueue queue) {
        this.id = id;
        this.services = services;
        this.host = host;
        this.queue = queue;
        this.table = queue.table();
        stored = table.find(id).map(Work::progress).orElse(WorkProgress.NONE);
        notices = new ArrayList<>(stored.notices());
    }

    public long id() {
        return id;
    }

    public Services services() {
        return services;
    }

    public Host host() {
        return host;
    }

    /** The most cores to keep busy. Beside a stream it is half of them, so that live counting keeps the others. */
    public int cores() {
        int all = Runtime.getRuntime().availableProcessors();
        return host == Host.LIVE || host == Host.DEMO ? Math.max(1, all / 2) : Integer.MAX_VALUE;
    }

    /** The data set that it filled, in this attempt or an earlier one. */
    public Optional<String> dataSetSoFar() {
        return table.dataSetOf(id);
    }

    /** Ends the work that would go on with a data set which has been deleted. */
    public void endWorkOn(DataSet deleted) {
        for (WorkTable.Pending other : table.pending()) {
            if (table.dataSetOf(other.id()).filter(deleted.id()::equals).isPresent()) {
                table.endCancelled(other.id());
                queue.deleteInputsOf(other.id(), other.kind());
            }
        }
    }

    /** A line that an earlier attempt gave is not given again. */
    public synchronized void notice(String line) {
        if (notices.size() < MOST_NOTICES && !notices.contains(line)) {
            notices.add(line);
        }
    }

    /** From now on the data set is kept until this work ends, also across a restart. */
    public void fills(DataSet dataSet) {
        synchronized (this) {
            dataSetId = dataSet.id();
        }
        save();
    }

    public synchronized void progress(long newDone, long newTotal) {
        done = newDone;
        total = newTotal;
    }

    synchronized void save() {
        var now = new WorkProgress(List.copyOf(notices), dataSetId, done, total);
        if (!now.equals(stored)) {
            table.report(id, now);
            stored = now;
        }
    }
}
