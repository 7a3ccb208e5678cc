package org.tidewatch.sink.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * One use of a folder's server, noted in a file that is named for the process. A process that is killed or runs out of
 * memory runs no shutdown hook, but its pipes close. A shell waits for that, removes the file, and stops the server
 * unless another process uses it.
 */
final class ServerUse {
    private static final String FOLDER = "uses";

    /** So that a signal to the whole process group spares the shell. macOS has none. */
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    /**
     * A line on the input ends the watch. The server may still be starting, so the shell looks for it for a while. It
     * reads the server's id before it looks for other uses, and so never stops one that the next process has started.
     */
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            read -r dismissed && exit
            rm -f "$2"
            for look in $(seq 60); do
              server=
              read -r server <"$1"
              for other in "${2%/*}"/*; do
                name=${other##*/}
                kill -0 "${name%%-*}" && exit
              done
              [ -n "$server" ] && kill -INT "$server" && exit
              [ -d "${2%/*}" ] || exit
              sleep 1
            done
            """;

    private final Path file;
    private final Process shell;

    /** Call it before the server starts. */
    ServerUse(Path folder, Path pidFile) throws IOException {
        file = Files.createDirectories(folder.resolve(FOLDER))
                .resolve(ProcessHandle.current().pid() + "-" + UUID.randomUUID());
        var command = new ArrayList<String>();
        if (Files.isExecutable(SETSID)) {
            command.add(SETSID.toString());
        }
        command.addAll(List.of("sh", "-c", SCRIPT, "postgres-watchdog", pidFile.toString(), file.toString()));
        shell = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Files.createFile(file);
    }

    /** False where only release 0.1.0 has run, which noted none. */
    static boolean areNotedIn(Path folder) {
        return Files.isDirectory(folder.resolve(FOLDER));
    }

    /** For when no server runs. After a reboot, the recorded process ids may belong to anything. */
    static void forgetAllIn(Path folder) throws IOException {
        for (Path use : list(Files.createDirectories(folder.resolve(FOLDER)))) {
            Files.deleteIfExists(use);
        }
    }

    /** Whether a living process, which may be this one, has another use of the server. */
    boolean hasCompany() throws IOException {
        return list(file.resolveSibling("")).stream()
                .filter(use -> !use.equals(file))
                .map(use -> String.valueOf(use.getFileName()).replaceFirst("-.*", ""))
                .anyMatch(pid -> pid.matches("\\d{1,18}")
                        && ProcessHandle.of(Long.parseLong(pid)).isPresent());
    }

    /** Ends the use, and stops the server if it was the last. */
    void end(Stop server) throws IOException {
        // Removed first, so that of two processes that end together at least one finds itself alone.
        Files.deleteIfExists(file);
        if (!hasCompany()) {
            server.stop();
        }
        try (OutputStream input = shell.getOutputStream()) {
            input.write('\n');
        } catch (IOException alreadyGone) {
            // Someone has killed the shell, so there is no watch to end.
        }
    }

    interface Stop {
        void stop() throws IOException;
    }

    private static List<Path> list(Path uses) throws IOException {
        try (var entries = Files.list(uses)) {
            return entries.toList();
        }
    }
}
