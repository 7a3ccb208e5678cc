package org.tidewatch.sink.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** Takes up what may be added to a database at any time: TimescaleDB, and the role that reads the report views. */
public final class StartScripts {
    private StartScripts() {}

    public static void run(Transactions transactions) {
        for (String name : List.of("timescale.sql", "reader.sql")) {
            try (InputStream script = Objects.requireNonNull(StartScripts.class.getResourceAsStream(name))) {
                String sql = new String(script.readAllBytes(), UTF_8);
                transactions.run(transaction -> transaction.update(sql));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
