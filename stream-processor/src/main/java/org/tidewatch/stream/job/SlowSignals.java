package org.tidewatch.stream.job;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.count.LateScore;
import org.tidewatch.core.count.PendingScore;
import org.tidewatch.core.count.SlowSignalQueue;
import org.tidewatch.core.count.SlowSignalWorker;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Scorer;

/** One ledger subtask's chat and entailment signals, each with a queue and a worker of its own. */
final class SlowSignals implements AutoCloseable {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

    private final Map<String, SlowSignalQueue> queuesByTask = new HashMap<>();
    private final List<CustomTask> tasks = new ArrayList<>();
    private final List<SlowSignalWorker> workers = new ArrayList<>();
    private final List<PendingScore> ofRemovedSignals = new ArrayList<>();

    /** Takes a scorer of one signal, and closes it in the end. */
    void start(Scorer scorer) {
        CustomTask task = scorer.customTasks().get(0);
        var queue = new SlowSignalQueue(InstantSource.system());
        tasks.add(task);
        queuesByTask.put(task.version(), queue);
        workers.add(new SlowSignalWorker(
                queue,
                scorer,
                PAUSE_AFTER_FAILURE,
                failure -> LoggerFactory.getLogger(SlowSignals.class)
                        .warn(
                                "The signal {} has failed, and will be tried again. {}",
                                task.name(),
                                failure.getMessage())));
    }

    List<CustomTask> tasks() {
        return tasks;
    }

    void add(PendingScore pending) {
        SlowSignalQueue queue = queuesByTask.get(pending.task());
        if (queue == null) {
            ofRemovedSignals.add(pending);
        } else {
            queue.add(pending);
        }
    }

    void remove(String post) {
        queuesByTask.values().forEach(queue -> queue.remove(post));
    }

    void conceal(String post) {
        queuesByTask.values().forEach(queue -> queue.conceal(post));
    }

    List<LateScore> drain() {
        var scores = new ArrayList<LateScore>();
        ofRemovedSignals.forEach(pending -> scores.add(new LateScore(pending, null)));
        ofRemovedSignals.clear();
        queuesByTask.values().forEach(queue -> scores.addAll(queue.drain()));
        return scores;
    }

    List<PendingScore> pending() {
        var all = new ArrayList<>(ofRemovedSignals);
        queuesByTask.values().forEach(queue -> all.addAll(queue.pending()));
        return all;
    }

    @Override
    public void close() {
        workers.forEach(SlowSignalWorker::close);
    }
}
