package org.tidewatch.web.data;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.RequestKey;

/** How a route asks for work. A page follows it with {@code js/api/work.js}. */
public final class Submissions {
    private static final int MOST_KEYS = 10_000;

    private final WorkQueue queue;
    private final Audit audit;
    private final Map<String, Long> idsByKey = new HashMap<>();

    public Submissions(WorkQueue queue, Audit audit) {
        this.queue = queue;
        this.audit = audit;
    }

    /**
     * Queues the request under the caller's name, and answers with the work and status 202. A request that reaches this
     * server again with the same {@link RequestKey} is queued once.
     *
     * @param action for the audit log, which gets the request's title with it
     * @return the work's id
     */
    public long submit(Context context, WorkRequest<?> request, String action) {
        return submitOnce(context, request.toString(), action, () -> request);
    }

    /** The same, for a request that could not be made a second time, because its work uses up its uploads. */
    public synchronized long submitOnce(
            Context context, Object content, String action, Supplier<WorkRequest<?>> maker) {
        Caller caller = Caller.of(context);
        String key = RequestKey.of(context, content);
        Long id = idsByKey.get(key);
        if (id == null || queue.find(id).isEmpty()) {
            WorkRequest<?> request = maker.get();
            audit.record(context, action, request.title());
            id = queue.submit(request, caller.name());
            if (idsByKey.size() >= MOST_KEYS) {
                idsByKey.clear();
            }
            if (key != null) {
                idsByKey.put(key, id);
            }
        }
        context.status(HttpStatus.ACCEPTED).json(WorkView.of(queue.find(id).orElseThrow(), caller));
        return id;
    }
}
