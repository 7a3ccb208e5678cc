package org.tidewatch.core;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes under another name and then renames, so that a reader finds either the old content or all of the new. */
public final class AtomicFile {
    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    private AtomicFile() {}

    /**
     * Has the content written at {@code draft}, which must be on the target's file system, and renames that. A draft
     * that is a file is on disk under its new name when this returns, and is deleted after a failure. One that is a
     * folder is left to the caller.
     */
    public static void write(Path target, Path draft, Content content) throws IOException {
        try {
            content.writeTo(draft);
            if (Files.isRegularFile(draft)) {
                try (var file = FileChannel.open(draft, WRITE)) {
                    file.force(true);
                }
            }
            Files.move(draft, target, ATOMIC_MOVE);
            syncFolder(target.toAbsolutePath().resolveSibling(""));
        } finally {
            if (Files.isRegularFile(draft)) {
                // A failure to delete must not hide the failure to write.
                draft.toFile().delete();
            }
        }
    }

    /** Puts the names in a folder on disk. Windows cannot open a folder, and nobody can open one that is write-only. */
    public static void syncFolder(Path folder) throws IOException {
        if (File.separatorChar == '/' && Files.isReadable(folder)) {
            try (var channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    /** Makes the file's folder if need be. After a crash or a power loss the file is either whole or as it was. */
    public static void writeDurably(Path file, byte[] content) {
        writeDurably(file, draft -> Files.write(draft, content, CREATE, TRUNCATE_EXISTING, WRITE, SYNC));
    }

    /** The same, for a file that only its owner may ever read. */
    public static void writePrivately(Path file, byte[] content) {
        writeDurably(file, draft -> {
            Files.deleteIfExists(draft);
            Files.write(PrivateFile.create(draft), content, WRITE, SYNC);
        });
    }

    private static void writeDurably(Path file, Content content) {
        try {
            Path folder = file.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            write(file, file.resolveSibling(file.getFileName() + ".draft"), content);
        } catch (IOException e) {
            throw new TidewatchException("Cannot write " + file + ": " + e, e);
        }
    }
}
