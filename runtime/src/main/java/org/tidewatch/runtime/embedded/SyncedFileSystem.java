package org.tidewatch.runtime.embedded;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FSDataOutputStreamWrapper;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.RecoverableFsDataOutputStream;
import org.apache.flink.core.fs.local.LocalFileSystem;
import org.apache.flink.core.fs.local.LocalRecoverableWriter;
import org.slf4j.LoggerFactory;
import org.tidewatch.runtime.embedded.SyncedMetadataStream.FolderSync;

/**
 * Flink's local file system, on which a complete checkpoint is on disk: its files, and their names in their folders.
 * Flink leaves both in the page cache, and then publishes the rows and deletes the checkpoint before, so a power loss
 * could leave no state for those rows.
 *
 * <p>A cluster loads this from its {@code lib} folder, so it may use nothing from Tidewatch's other modules.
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
            LoggerFactory.getLogger(SyncedFileSystem.class).info("Checkpoints are synced to disk");
            return new SyncedFileSystem(SyncedFileSystem::syncFolder);
        }
    }

    private final FolderSync folders;

    SyncedFileSystem(FolderSync folders) {
        this.folders = folders;
    }

    /** As {@code AtomicFile} does, which a cluster does not have. */
    private static void syncFolder(File folder) throws IOException {
        if (File.separatorChar == '/' && folder.canRead()) {
            try (var channel = FileChannel.open(folder.toPath())) {
                channel.force(true);
            }
        }
    }

    /** Flink writes state files with this. */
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

    /** Flink writes a checkpoint's metadata with this. It syncs that file, and completes the checkpoint by renaming it. */
    @Override
    public LocalRecoverableWriter createRecoverableWriter() {
        return new LocalRecoverableWriter(this) {
            @Override
            public RecoverableFsDataOutputStream open(Path path) throws IOException {
                return new SyncedMetadataStream(super.open(path), pathToFile(path.getParent()), folders);
            }
        };
    }
}
