package org.tidewatch.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.sink.work.WorkTable;

/** The store's queue with no worker, which lies outside this module. A test reads the requests, and ends the work. */
final class IdleQueue implements WorkQueue {
    final WorkTable table;
    private final Map<Long, WorkRequest<?>> requests = new ConcurrentHashMap<>();
    private final Map<Long, Object> results = new ConcurrentHashMap<>();
    private final Map<String, Path> folders = new ConcurrentHashMap<>();

    IdleQueue(WorkTable table) {
        this.table = table;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> folders.keySet().forEach(this::deleteInputFolder)));
    }

    WorkRequest<?> requestOf(long id) {
        return requests.get(id);
    }

    void finish(long id, Object result) {
        results.put(id, result);
        table.finish(id, "{}");
    }

    int inputFolders() {
        return folders.size();
    }

    @Override
    public synchronized long submit(WorkRequest<?> request, String requestedBy) {
        long id = table.add(request.getClass().getSimpleName(), request.title(), "{}", requestedBy, null);
        requests.put(id, request);
        return id;
    }

    @Override
    public Optional<Work> find(long id) {
        return table.find(id);
    }

    @Override
    public synchronized List<Work> list() {
        return table.list();
    }

    @Override
    public void cancel(long id) {
        table.cancel(id);
    }

    @Override
    public <R> Optional<R> result(long id, Class<R> type) {
        return result(id).map(type::cast);
    }

    @Override
    public Optional<Object> result(long id) {
        return Optional.ofNullable(results.get(id));
    }

    @Override
    public Path newInputFolder() {
        try {
            Path folder = Files.createTempDirectory("tidewatch-input");
            folders.put(folder.getFileName().toString(), folder);
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Optional<Path> inputFolder(String name) {
        return Optional.ofNullable(folders.get(name));
    }

    @Override
    public void deleteInputFolder(String name) {
        Optional.ofNullable(folders.remove(name)).ifPresent(folder -> FileUtils.deleteQuietly(folder.toFile()));
    }
}
