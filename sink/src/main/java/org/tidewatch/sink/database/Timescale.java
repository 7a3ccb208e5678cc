package org.tidewatch.sink.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Makes the signals a compressed hypertable, in a database that has TimescaleDB. In any other it does nothing. */
public final class Timescale {
    private Timescale() {}

    public static void setUp(Transactions transactions) {
        try (InputStream script = Objects.requireNonNull(Timescale.class.getResourceAsStream("timescale.sql"))) {
            String sql = new String(script.readAllBytes(), UTF_8);
            transactions.run(transaction -> transaction.update(sql));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
