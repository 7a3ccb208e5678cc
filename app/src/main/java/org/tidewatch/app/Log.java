package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.logging.ErrorManager;
import java.util.logging.FileHandler;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.slf4j.LoggerFactory;

/** The services' log: a few files of bounded size that outlive a restart. */
public final class Log {
    private static final int FILE_BYTES = 10 << 20;
    private static final int FILES = 3;
    private static final String SETTINGS = """
            .level=%s
            # Flink warns of a harmless clash of metric names at every checkpoint.
            org.apache.flink.metrics.level=SEVERE
            java.util.logging.FileHandler.encoding=UTF-8
            java.util.logging.FileHandler.formatter=java.util.logging.SimpleFormatter
            java.util.logging.SimpleFormatter.format=%%1$tFT%%1$tT.%%1$tL%%1$tz %%4$s %%3$s: %%5$s%%6$s%%n
            """;

    private static final Set<Path> FOLDERS = new HashSet<>();

    private Log() {}

    /** Writes nowhere until {@link #sendTo}. */
    public static void configure() {
        String settings = SETTINGS.formatted(System.getProperty("tidewatch.log", "WARNING"));
        try {
            LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(settings.getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Threads that start SLF4J together have it print a warning.
        LoggerFactory.getILoggerFactory();
    }

    /** A second call for the same folder changes nothing. */
    public static synchronized void sendTo(Path folder) {
        if (!FOLDERS.add(folder)) {
            return;
        }
        String pattern = folder.toString().replace("%", "%%") + "/tidewatch.%g.log";
        try {
            var files = new FileHandler(pattern, FILE_BYTES, FILES, true);
            files.setErrorManager(new ErrorManager() {
                @Override
                public synchronized void error(String message, Exception cause, int code) {
                    // A full disk is reported in plain words by whatever it stops.
                }
            });
            Logger.getLogger("").addHandler(files);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
