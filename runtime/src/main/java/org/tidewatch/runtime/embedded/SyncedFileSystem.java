package org.tidewatch.runtime.embedded;

import java.io.IOException;
import java.net.URI;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FSDataOutputStreamWrapper;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileSystem;

/**
 * Flink's local file system, with each file on disk by the time it is closed. Flink leaves a checkpoint's state files
 * in the page cache and then deletes the checkpoint before it, so a power loss could leave neither.
 */
public final class SyncedFileSystem extends LocalFileSystem {
    /** Found by Flink as a service. */
    public static final class Factory implements FileSystemFactory {
        @Override
        public String getScheme() {
            return LocalFileSystem.getLocalFsURI().getScheme();
        }

        @Override
        public FileSystem create(URI uri) {
            return new SyncedFileSystem();
        }
    }

    @Override
    public FSDataOutputStream create(Path path, WriteMode mode) throws IOException {
        return new FSDataOutputStreamWrapper(super.create(path, mode)) {
            private boolean closed;

            @Override
            public synchronized void close() throws IOException {
                try {
                    if (!closed) {
                        closed = true;
                        sync();
                    }
                } finally {
                    super.close();
                }
            }
        };
    }
}
