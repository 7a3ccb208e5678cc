package org.tidewatch.sink.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Stops a server once the process that started it is gone. A process that is killed or runs out of memory runs no
 * shutdown hook, but its pipes close, and a shell waits for that.
 */
final class Watchdog implements AutoCloseable {
    /** So that a signal to the whole process group spares the shell. macOS has none. */
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    /**
     * A line on the input ends the watch. The server may still be starting, so the shell looks for it for a while. The
     * port tells it from a server that the next run has started meanwhile.
     */
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            read -r dismissed && exit
            for look in 1 2 3 4 5; do
              if { read -r pid && read -r data && read -r time && read -r port; } <"$1" && [ "$port" = "$2" ]; then
                kill -INT "$pid"
                exit
              fi
              sleep 1
            done
            """;

    private final Process shell;

    /** Call it before the server starts. */
    Watchdog(Path pidFile, int port) throws IOException {
        var command = new ArrayList<String>();
        if (Files.isExecutable(SETSID)) {
            command.add(SETSID.toString());
        }
        command.addAll(List.of("sh", "-c", SCRIPT, "postgres-watchdog", pidFile.toString(), Integer.toString(port)));
        shell = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Ends the watch, and leaves the server as it is. */
    @Override
    public void close() {
        try (OutputStream input = shell.getOutputStream()) {
            input.write('\n');
        } catch (IOException alreadyGone) {
            // Someone has killed the shell, so there is no watch to end.
        }
    }
}
