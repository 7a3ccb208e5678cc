package org.tidewatch.runtime.live;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.sink.evidence.Erasures;

/** Sends requests to erase down the pipeline as deletions, and answers each once the store and recording show it. */
final class Eraser {
    private final Erasures requests;
    private final Collector collector;
    private final LongFunction<CompletableFuture<Void>> purgeRecording;
    private final Map<Long, Long> arrivals = new HashMap<>();
    private final Map<Long, CompletableFuture<Void>> purges = new HashMap<>();

    Eraser(Erasures requests, Collector collector, LongFunction<CompletableFuture<Void>> purgeRecording) {
        this.requests = requests;
        this.collector = collector;
        this.purgeRecording = purgeRecording;
    }

    void attend() {
        for (Erasures.Request request : requests.unanswered(Live.DATA_SET.id())) {
            Long arrival = arrivals.get(request.id());
            if (arrival == null) {
                send(request);
            } else if (request.stored()) {
                var purge = purges.computeIfAbsent(request.id(), id -> purgeRecording.apply(arrival));
                if (purge.isDone()) {
                    purge.join();
                    requests.answer(request.id());
                }
            }
        }
    }

    private void send(Erasures.Request request) {
        collector.use(intake -> {
            // Each request gets a distinct millisecond, by which its removals are told from all others.
            long arrival = intake.clock() + 1;
            intake.advanceTo(arrival + 1);
            requests.sending(request.id(), arrival);
            arrivals.put(request.id(), arrival);
            request.posts().forEach(post -> intake.publish(new Deletion(post, arrival, Deletion.Scope.POST)));
            long until = request.until() == null ? arrival : request.until().toEpochMilli();
            request.accounts()
                    .forEach(account -> intake.publish(new Deletion(account, arrival, Deletion.Scope.OWNER, until)));
        });
    }
}
