package org.tidewatch.runtime.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;
import org.tidewatch.runtime.Resources;

/** A process's hold on a state folder, and the way in which another process asks for it. */
final class FolderLock implements AutoCloseable {
    static final String FILE = "tidewatch.lock";

    private static final String HOLDER = "tidewatch.holder";
    private static final String WANTED = "tidewatch.wanted";
    private static final Duration LOOK = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** A request for the folder lapses unless it is renewed, in case its process was killed. */
    private static final Duration WISH_LIFE = Duration.ofSeconds(5);

    /** Closing any channel to a file frees the whole process's lock, so a file that it has locked is never opened. */
    private static final Set<Path> HELD_HERE = new HashSet<>();

    private final Path root;
    private final Precedence precedence;
    private final FileChannel channel;

    private FolderLock(Path root, Precedence precedence, FileChannel channel) {
        this.root = root;
        this.precedence = precedence;
        this.channel = channel;
    }

    /** Asks a holder of lower precedence to give way, and waits for that. Empty if the holder keeps the folder. */
    static Optional<FolderLock> take(Path root, Precedence precedence) throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        // A new holder may not have said yet what it is, and a look at the lock holds it for a moment.
        for (int refusals = 0; refusals < 3 && Instant.now().isBefore(deadline); Resources.pause(LOOK)) {
            Optional<FolderLock> lock = ifFree(root, precedence);
            if (lock.isPresent()) {
                return lock;
            }
            if (precedenceIn(root.resolve(HOLDER)).orElse(Precedence.SOLE).compareTo(precedence) >= 0) {
                refusals++;
            } else if (!isWantedAbove(root, precedence)) {
                Files.writeString(root.resolve(WANTED), precedence.name(), CREATE, WRITE);
            }
        }
        return Optional.empty();
    }

    /** Empty also while a process of higher precedence waits for the folder. */
    static synchronized Optional<FolderLock> ifFree(Path folder, Precedence precedence) throws IOException {
        Path root = folder.toRealPath();
        if (HELD_HERE.contains(root) || isWantedAbove(root, precedence)) {
            return Optional.empty();
        }
        var lock = new FolderLock(root, precedence, FileChannel.open(root.resolve(FILE), CREATE, WRITE));
        try {
            if (lock.channel.tryLock() == null) {
                lock.channel.close();
                return Optional.empty();
            }
            Files.deleteIfExists(root.resolve(WANTED));
            // Overwrites in place, since a full disk has no room for new bytes. All names have the same length.
            Files.writeString(root.resolve(HOLDER), precedence.name(), CREATE, WRITE);
        } catch (IOException e) {
            lock.channel.close();
            throw e;
        }
        HELD_HERE.add(root);
        return Optional.of(lock);
    }

    static synchronized boolean isHeld(Path folder) {
        try {
            if (HELD_HERE.contains(folder.toRealPath())) {
                return true;
            }
            try (var channel = FileChannel.open(folder.resolve(FILE), READ)) {
                return channel.tryLock(0, Long.MAX_VALUE, true) == null;
            }
        } catch (IOException e) {
            // No lock file yet, or a folder that cannot be opened at all.
            return false;
        }
    }

    boolean isWanted() {
        return isWantedAbove(root, precedence);
    }

    @Override
    public void close() throws IOException {
        synchronized (FolderLock.class) {
            if (channel.isOpen()) {
                HELD_HERE.remove(root);
                channel.close();
            }
        }
    }

    private static boolean isWantedAbove(Path root, Precedence precedence) {
        Path wish = root.resolve(WANTED);
        return Math.abs(System.currentTimeMillis() - wish.toFile().lastModified()) < WISH_LIFE.toMillis()
                && precedenceIn(wish)
                        .filter(other -> other.compareTo(precedence) > 0)
                        .isPresent();
    }

    private static Optional<Precedence> precedenceIn(Path file) {
        try {
            return Optional.ofNullable(EnumUtils.getEnum(Precedence.class, Files.readString(file)));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
