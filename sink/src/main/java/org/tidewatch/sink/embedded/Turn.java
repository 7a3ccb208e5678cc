package org.tidewatch.sink.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets one thread of one process at a time start, join or leave a folder's server. A thread may take it twice. */
public final class Turn implements AutoCloseable {
    /** A file's lock belongs to the whole process, so its threads need one of their own. */
    private static final Map<Path, ReentrantLock> THREADS = new ConcurrentHashMap<>();

    private final ReentrantLock thread;
    private final @Nullable FileChannel file;

    private Turn(ReentrantLock thread, @Nullable FileChannel file) {
        this.thread = thread;
        this.file = file;
    }

    /** Waits for it. */
    public static Turn take(Path folder) throws IOException {
        Path home = Files.createDirectories(folder).toRealPath();
        ReentrantLock thread = THREADS.computeIfAbsent(home, unused -> new ReentrantLock());
        thread.lock();
        if (thread.getHoldCount() > 1) {
            return new Turn(thread, null);
        }
        FileChannel file = null;
        try {
            file = FileChannel.open(home.resolve("turn.lock"), CREATE, WRITE);
            file.lock();
            return new Turn(thread, file);
        } catch (IOException e) {
            new Turn(thread, file).close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (file != null) {
                file.close();
            }
        } finally {
            thread.unlock();
        }
    }
}
