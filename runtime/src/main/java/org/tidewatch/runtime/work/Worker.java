package org.tidewatch.runtime.work;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkFailure;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.live.DiskSpace;
import org.tidewatch.sink.work.WorkTable;

/**
 * Does the queue's work, oldest first, in the process that holds the state folder. There is only one such process, so
 * whatever is marked as running and is not running here was left by one that died.
 */
public final class Worker implements AutoCloseable {
    static final Duration LOOK = Duration.ofMillis(100);

    /** Work that takes the process down, as by using up its memory, must not do so at every start. */
    private static final int MOST_CRASHES = 3;

    private final Services services;
    private final Host host;
    private final Installation installation;
    private final HeapGuard guard;
    private final Supplier<DiskSpace> disk;
    private final Function<String, Optional<WorkKind<?, ?>>> kinds;
    private final Map<Long, RunningWork> attempts = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(Daemons.named("worker"));
    private @Nullable StoredQueue queue;

    /** It waits for the store on its own thread. */
    public Worker(Installation installation, Services services, Host host) {
        this(
                installation,
                services,
                host,
                Heap.ofProcess(),
                () -> DiskSpace.toReplay(services.folder(), host == Host.LIVE),
                WorkKind::named);
    }

    Worker(
            Installation installation,
            Services services,
            Host host,
            Heap heap,
            Supplier<DiskSpace> disk,
            Function<String, Optional<WorkKind<?, ?>>> kinds) {
        this.guard = new HeapGuard(heap);
        this.disk = disk;
        this.kinds = kinds;
        this.services = services;
        this.host = host;
        this.installation = installation;
        every(LOOK, this::attend);
        every(Duration.ofMinutes(10), () -> queue().expire());
    }

    boolean isIdle() {
        return attempts.isEmpty();
    }

    /** Stops what is running, and leaves it in the queue. */
    @Override
    public void close() throws InterruptedException {
        thread.shutdownNow();
        thread.awaitTermination(1, TimeUnit.MINUTES);
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        while (!attempts.values().stream().allMatch(RunningWork::isOver)
                && Instant.now().isBefore(deadline)) {
            attempts.values().forEach(RunningWork::stop);
            Thread.sleep(20);
        }
    }

    private StoredQueue queue() {
        if (queue == null) {
            queue = new StoredQueue(installation, services.store());
        }
        return queue;
    }

    private void attend() {
        attempts.values().removeIf(RunningWork::isOver);
        watchHeap();
        watchDisk();
        for (WorkTable.Pending work : queue().table().pending()) {
            RunningWork attempt = attempts.get(work.id());
            if (attempt == null) {
                if (host != Host.COMMAND || StoredQueue.isAwaited(work)) {
                    begin(work);
                }
            } else if (work.state() == Work.State.CANCELLING) {
                attempt.cancel();
            } else {
                attempt.saveProgress();
            }
        }
    }

    private void begin(WorkTable.Pending work) {
        WorkTable table = queue().table();
        WorkKind<?, ?> kind = kinds.apply(work.kind()).orElse(null);
        boolean cancelled = work.state() == Work.State.CANCELLING;
        if (kind == null) {
            refuse(work, "The Tidewatch that holds the state folder does not know this kind of work. Restart it.");
        } else if (!cancelled && work.attempts() >= MOST_CRASHES) {
            refuse(work, "Tidewatch died " + MOST_CRASHES + " times during this work, so it is not tried again.");
        } else if (cancelled || (hasPlaceIn(kind.lane()) && admits(work, kind.lane()) && table.begin(work.id()))) {
            var attempt = new RunningWork(work, kind, queue(), new WorkContext(work.id(), services, host, queue()));
            attempts.put(work.id(), attempt);
            attempt.start();
        }
    }

    /** Work that lacks room waits for other work to end, and is refused if there is none. */
    private boolean admits(WorkTable.Pending work, WorkKind.Lane lane) {
        // One that has a data set starts, so that stopping it frees what it holds.
        if (lane == WorkKind.Lane.LONG && queue().table().dataSetOf(work.id()).isEmpty()) {
            DiskSpace room = disk.get();
            if (room.isLow()) {
                refuse(work, room.replayComplaint());
                return false;
            }
        }
        if (!attempts.isEmpty()) {
            return guard.seesRoomFor(lane.megabytes);
        }
        if (host == Host.COMMAND || guard.hasRoomFor(lane.megabytes)) {
            return true;
        }
        refuse(work, guard.refusal(lane.megabytes));
        return false;
    }

    /** Stops the newest work before a full heap ends the process. A command's only work has nothing to take with it. */
    private void watchHeap() {
        List<RunningWork> newestFirst = new TreeMap<>(attempts)
                .descendingMap().values().stream()
                        .filter(attempt -> attempt.lane().megabytes > 0)
                        .toList();
        if (newestFirst.stream().anyMatch(RunningWork::isAborted)) {
            newestFirst.stream().filter(RunningWork::isAborted).forEach(RunningWork::stop);
        } else if (newestFirst.size() > (host == Host.COMMAND ? 1 : 0) && !guard.hasRoomFor(HeapGuard.RESERVE)) {
            newestFirst.get(0).abort(HeapGuard.shortage());
        }
    }

    /** A file's size does not show how much room its posts will take, so the disk is watched while they are counted. */
    private void watchDisk() {
        for (RunningWork attempt : attempts.values()) {
            if (attempt.lane() == WorkKind.Lane.LONG && !attempt.isAborted()) {
                DiskSpace room = disk.get();
                if (room.isLow()) {
                    attempt.abortAndDiscard(new TidewatchException(room.replayComplaint()));
                }
            }
        }
    }

    private void refuse(WorkTable.Pending work, String cause) {
        queue().table().fail(work.id(), WorkFailure.of(new TidewatchException(cause)));
        queue().deleteInputsOf(work.id(), work.kind());
    }

    private boolean hasPlaceIn(WorkKind.Lane lane) {
        return attempts.values().stream().filter(other -> other.lane() == lane).count() < lane.places;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged.
    private void every(Duration pause, Runnable chore) {
        var failing = new AtomicBoolean();
        Runnable guarded = () -> {
            try {
                chore.run();
                failing.set(false);
            } catch (RuntimeException e) {
                if (!thread.isShutdown() && !failing.getAndSet(true)) {
                    LoggerFactory.getLogger(Worker.class).warn("The queue of work cannot be read", e);
                }
            }
        };
        thread.scheduleWithFixedDelay(guarded, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }
}
