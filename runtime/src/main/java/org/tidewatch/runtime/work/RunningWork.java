package org.tidewatch.runtime.work;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkFailure;
import org.tidewatch.runtime.pipeline.DataSetCleanup;
import org.tidewatch.sink.work.WorkTable;

/** One piece of work on a thread of its own, from its start until its end is stored or it is handed back. */
final class RunningWork {
    /** Closing a resource clears an interrupt, so one may be lost. A second must not cut the clean-up short. */
    private static final Duration BETWEEN_INTERRUPTS = Duration.ofSeconds(10);

    private final WorkTable.Pending work;
    private final WorkKind<?, ?> kind;
    private final StoredQueue queue;
    private final WorkContext context;
    private final Thread thread;
    private boolean inHandler = true;
    private @Nullable Instant interrupted;
    private volatile boolean cancelled;
    private volatile boolean discards;
    private volatile @Nullable WorkFailure abortedWith;

    RunningWork(WorkTable.Pending work, WorkKind<?, ?> kind, StoredQueue queue, WorkContext context) {
        this.work = work;
        this.kind = kind;
        this.queue = queue;
        this.context = context;
        thread = Daemons.named("work " + work.id()).newThread(this::run);
    }

    /** For work that was cancelled while its process was dying, it only cleans up. */
    void start() {
        cancelled = work.state() == Work.State.CANCELLING;
        thread.start();
    }

    WorkKind.Lane lane() {
        return kind.lane();
    }

    void saveProgress() {
        context.save();
    }

    void cancel() {
        cancelled = true;
        stop();
    }

    /** Stops it, and has it fail with this cause. */
    void abort(TidewatchException cause) {
        abortedWith = WorkFailure.of(cause);
        stop();
    }

    /** The same, and what it has counted so far is deleted. */
    void abortAndDiscard(TidewatchException cause) {
        discards = true;
        abort(cause);
    }

    boolean isAborted() {
        return abortedWith != null;
    }

    /** Unless it is cancelled or aborted, it is handed back for the next holder of the folder. */
    synchronized void stop() {
        if (inHandler
                && (interrupted == null || interrupted.plus(BETWEEN_INTERRUPTS).isBefore(Instant.now()))) {
            interrupted = Instant.now();
            thread.interrupt();
        }
    }

    boolean isOver() {
        return !thread.isAlive();
    }

    private void run() {
        try {
            end(outcome());
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(RunningWork.class)
                    .warn("The end of the work was not stored, so it is done again", e);
        }
    }

    /** Neither part is there if it was stopped. */
    private record Outcome(
            @Nullable String result, @Nullable WorkFailure failure) {}

    private Outcome outcome() {
        try {
            return cancelled
                    ? new Outcome(null, null)
                    : new Outcome(kind.run(queue.table().requestOf(work.id()).orElseThrow(), context), null);
        } catch (RuntimeException | Error e) {
            return new Outcome(null, !wasStopped() ? failureOf(e) : cancelled ? null : abortedWith);
        } finally {
            synchronized (this) {
                inHandler = false;
                Thread.interrupted();
            }
        }
    }

    private synchronized boolean wasStopped() {
        return interrupted != null;
    }

    private void end(Outcome outcome) {
        WorkTable table = queue.table();
        context.save();
        if (outcome.result() != null) {
            table.finish(work.id(), outcome.result());
        } else if (outcome.failure() != null) {
            if (discards) {
                discardDataSet();
            }
            table.fail(work.id(), outcome.failure());
        } else if (cancelled) {
            discardDataSet();
            table.endCancelled(work.id());
        } else {
            table.handBack(work.id());
            return;
        }
        queue.deleteInputsOf(work.id(), work.kind());
    }

    private void discardDataSet() {
        context.dataSetSoFar().ifPresent(id -> DataSetCleanup.discardUnlessFinished(context.services(), id));
    }

    private static WorkFailure failureOf(Throwable error) {
        LoggerFactory.getLogger(RunningWork.class).error("The work failed", error);
        return WorkFailure.of(
                error instanceof TidewatchException explained
                        ? explained
                        : new TidewatchException("This is a fault in Tidewatch; please report it, with the log in the"
                                + " state folder. " + error));
    }
}
