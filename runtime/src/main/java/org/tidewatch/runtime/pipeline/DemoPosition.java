package org.tidewatch.runtime.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.runtime.embedded.StateFolder;

/**
 * How far the demo's stream has come, saved before each step.
 *
 * @param start that of its history
 * @param sent Kafka has every post before this time
 * @param begun it may also have some before this time
 */
record DemoPosition(long start, long sent, long begun) {
    private static final String FILE = "demo.json";
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    static Optional<DemoPosition> in(StateFolder folder) {
        try {
            return Optional.of(Json.read(Files.readAllBytes(folder.resolve(FILE)), DemoPosition.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + folder.resolve(FILE) + ": " + e, e);
        }
    }

    /**
     * For a demo of release 0.1.0, which saved no position. Empty if its records are gone.
     *
     * @param records gives every record of its posts topic
     */
    static Optional<DemoPosition> after(Consumer<Consumer<Input>> records) {
        var covered = new LongSummaryStatistics();
        var sent = new LongSummaryStatistics();
        records.accept(input -> {
            if (input instanceof Post post) {
                // The rest of a step that was cut short stays a gap, as the posts so far count in the earlier versions.
                sent.accept(post.arrival() + MINUTE);
            } else if (input instanceof Tick tick) {
                sent.accept(tick.clock());
                tick.covered().forEach(coverage -> coverage.spans().forEach(span -> covered.accept(span.from())));
            }
        });
        return covered.getCount() == 0
                ? Optional.empty()
                : Optional.of(new DemoPosition(covered.getMin(), sent.getMax(), sent.getMax()));
    }

    static void forget(StateFolder folder) {
        FileUtils.deleteQuietly(folder.resolve(FILE).toFile());
    }

    void save(StateFolder folder) {
        AtomicFile.writeDurably(folder.resolve(FILE), Json.write(this));
    }
}
