package org.tidewatch.runtime.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.DiskSpace;

/** Foresees what opening the state folder would meet, without opening it. */
final class FolderCheck {
    private static final long AMPLE_SPACE = 5 * Computer.GB;
    private static final String ELSEWHERE = "name another folder with " + StateFolder.DATA;

    private final Path root;

    FolderCheck(Path folder) {
        root = folder.toAbsolutePath().normalize();
    }

    Finding checkAccess() throws IOException {
        Path existing = nearestExisting();
        if (!Files.isDirectory(existing)) {
            return Finding.failed(existing + " is not a folder; " + ELSEWHERE);
        }
        if (!Files.isWritable(existing) || !Files.isExecutable(existing)) {
            return Finding.failed(existing + " is not writable; change its owner or permissions, or " + ELSEWHERE);
        }
        if (!existing.equals(root)) {
            return Finding.ok(root + " will be made at the first run");
        }
        if (StateFolder.holdsOtherFiles(root)) {
            return Finding.failed(root + " holds other files; name a new or empty folder with " + StateFolder.DATA);
        }
        if (!isPrivate()) {
            return Finding.warning(root + " is open to other users until the next start; close it now with chmod 700");
        }
        return isInUse()
                ? Finding.warning(root + " is in use by a running Tidewatch; to start another, " + ELSEWHERE)
                : Finding.ok(root + " is writable and private");
    }

    Finding checkFileSystem() throws IOException {
        Path existing = nearestExisting();
        return judgeFileSystem(Files.getFileStore(existing).type(), runsPrograms(existing));
    }

    static Finding judgeFileSystem(String type, boolean runsPrograms) {
        if (!runsPrograms) {
            return Finding.failed(type + ", mounted noexec, so PostgreSQL cannot start there; " + ELSEWHERE);
        }
        if (type.matches("tmpfs|ramfs")) {
            return Finding.warning(type + " is lost when the computer restarts; " + ELSEWHERE);
        }
        return type.matches("(?i)nfs4?|cifs|smb.*|9p|fuse\\.(sshfs|s3fs|rclone)|v?fat(32)?|exfat|ext2")
                ? Finding.warning(type + " is remote or keeps no journal, so a crash can damage the data; " + ELSEWHERE)
                : Finding.ok(type);
    }

    /** On a file system that is mounted noexec, no file counts as executable. */
    private static boolean runsPrograms(Path folder) throws IOException {
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            // The check of access reports that.
            return true;
        }
        Path probe = Files.createTempFile(folder, "tidewatch.", ".probe");
        try {
            return !probe.toFile().setExecutable(true) || Files.isExecutable(probe);
        } finally {
            Files.delete(probe);
        }
    }

    Finding checkSpace(Schedule schedule) throws IOException {
        return judgeSpace(Files.getFileStore(nearestExisting()).getUsableSpace(), schedule);
    }

    static Finding judgeSpace(long bytes, Schedule schedule) {
        String free = Computer.gigabytes(bytes) + " free";
        String advice = free + ", and collection pauses under 1 GB; free some space, or " + ELSEWHERE;
        if (bytes < DiskSpace.RESERVE) {
            return Finding.failed(advice);
        }
        if (bytes < AMPLE_SPACE) {
            return Finding.warning(advice);
        }
        long each = DiskEstimate.bytesFor(schedule);
        return Finding.ok("%s; on embedded services each post a second takes up to %s, so that is room for %s a second"
                .formatted(free, Computer.gigabytes(each), (bytes - DiskSpace.RESERVE) / each));
    }

    boolean isInUse() {
        return StateFolder.isInUse(root);
    }

    private boolean isPrivate() throws IOException {
        var view = Files.getFileAttributeView(root, PosixFileAttributeView.class);
        return view == null
                || PosixFilePermissions.toString(view.readAttributes().permissions())
                        .endsWith("------");
    }

    private Path nearestExisting() {
        Path path = root;
        while (!Files.exists(path, LinkOption.NOFOLLOW_LINKS) && path.getParent() != null) {
            path = path.getParent();
        }
        return path;
    }
}
