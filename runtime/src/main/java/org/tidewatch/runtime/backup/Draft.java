package org.tidewatch.runtime.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.AtomicFile;

/**
 * The file that a backup is until it is whole. Its writer holds a lock on it, so one without a lock was left by a backup
 * that was killed, and the next backup in that folder deletes it.
 */
final class Draft {
    /** Release 0.1.0 put only the number after the backup's name. */
    private static final Pattern NAME = Pattern.compile(".+\\.(backup|zip)\\.\\d+\\.partial");

    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Draft() {}

    /** Makes a new file that only its owner can read. An interrupt stops it at the next write. */
    static void write(Path target, Content content) throws IOException {
        Path folder = target.toAbsolutePath().resolveSibling("");
        deleteAbandonedIn(folder);
        // A temporary file is private from its first moment.
        Path file = Files.createTempFile(folder, target.getFileName() + ".backup.", ".partial");
        try (var channel = FileChannel.open(file, WRITE)) {
            AtomicFile.write(target, file, draft -> {
                channel.lock();
                content.writeTo(Channels.newOutputStream(channel));
                channel.force(true);
                if (Files.exists(target, NOFOLLOW_LINKS)) {
                    throw new FileAlreadyExistsException(target.toString());
                }
            });
        }
    }

    private static void deleteAbandonedIn(Path folder) throws IOException {
        if (!Files.isReadable(folder)) {
            return;
        }
        try (var drafts = Files.newDirectoryStream(
                folder, file -> NAME.matcher(file.getFileName().toString()).matches())) {
            drafts.forEach(Draft::deleteIfAbandoned);
        }
    }

    private static void deleteIfAbandoned(Path draft) {
        try (var channel = FileChannel.open(draft, WRITE, NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                Files.delete(draft);
            }
        } catch (IOException | OverlappingFileLockException e) {
            LoggerFactory.getLogger(Draft.class).debug("{} is another user's, or in use", draft, e);
        }
    }
}
