package org.tidewatch.runtime.work;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.work.WorkTable;

/** The queue in the store. It only keeps requests: a {@link Worker} does them. */
public final class StoredQueue implements WorkQueue {
    private final WorkTable table;
    private final InputFolders inputs;

    public StoredQueue(Installation installation, Store store) {
        table = store.work(installation.queueName());
        inputs = InputFolders.in(installation.folder());
    }

    @Override
    public long submit(WorkRequest<?> request, String requestedBy) {
        return submit(request, requestedBy, null);
    }

    @Override
    public Optional<Work> find(long id) {
        return table.find(id);
    }

    @Override
    public List<Work> list() {
        return table.list();
    }

    @Override
    public void cancel(long id) {
        table.cancel(id);
        find(id).filter(work -> work.state().hasEnded()).ifPresent(work -> deleteInputsOf(id, work.kind()));
    }

    @Override
    public <R> Optional<R> result(long id, Class<R> type) {
        return table.resultOf(id).map(json -> WorkJson.read(json, type));
    }

    @Override
    public Optional<Object> result(long id) {
        return find(id).flatMap(work -> WorkKind.named(work.kind()))
                .flatMap(kind -> table.requestOf(id).map(json -> kind.read(json).resultType()))
                .flatMap(type -> result(id, type).map(Object.class::cast));
    }

    @Override
    public Path newInputFolder() {
        return inputs.create();
    }

    @Override
    public Optional<Path> inputFolder(String name) {
        return inputs.find(name);
    }

    @Override
    public void deleteInputFolder(String name) {
        inputs.find(name).ifPresent(folder -> FileUtils.deleteQuietly(folder.toFile()));
    }

    long submit(WorkRequest<?> request, String requestedBy, @Nullable Long command) {
        return table.add(WorkKind.nameOf(request), request.title(), WorkJson.write(request), requestedBy, command);
    }

    /** Takes up the same request of a command that was killed, if there is one. */
    Optional<Long> adopt(WorkRequest<?> request, long command) {
        Optional<String> json = Optional.of(WorkJson.write(request));
        return table.pending().stream()
                .filter(work -> work.command() != null && !isAwaited(work))
                .map(WorkTable.Pending::id)
                .filter(id -> table.requestOf(id).equals(json) && table.adopt(id, command))
                .findFirst();
    }

    /** Whether a command that is still running waits for it. */
    static boolean isAwaited(WorkTable.Pending work) {
        return work.command() != null && ProcessHandle.of(work.command()).isPresent();
    }

    WorkTable table() {
        return table;
    }

    void deleteInputsOf(long id, String kind) {
        try {
            WorkKind.named(kind)
                    .flatMap(known -> table.requestOf(id).map(known::read))
                    .ifPresent(inputs::deleteThoseOf);
        } catch (TidewatchException e) {
            LoggerFactory.getLogger(StoredQueue.class).warn("The copies of its files are left to expire", e);
        }
    }

    void expire() {
        table.expire();
        inputs.sweep(table.pending().stream()
                .flatMap(work -> table.requestOf(work.id()).stream())
                .toList());
    }
}
