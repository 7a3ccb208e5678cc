package org.tidewatch.ingest.record;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;

/** Records to feed a recording with, and what a replay then finds in it. */
final class Samples {
    static final long NOON = Instant.parse("2026-03-02T12:00:00Z").toEpochMilli();
    static final long HOUR = 3_600_000;
    static final long DAY = 24 * HOUR;
    static final ReadOptions OPTIONS = ReadOptions.countingIn(ZoneOffset.UTC);

    record Replayed(List<Item> items, List<Span> covered) {
        List<String> ids() {
            return items.stream().map(item -> ((Item.RawPost) item).id()).toList();
        }
    }

    private Samples() {}

    static Post post(String id, @Nullable String author, long time) {
        return new Post(
                id, 0, author, time, time, "text of " + id, "en", false, "plan", "bluesky", null, null, null, null);
    }

    static Tick tick(long from, long clock, String... sources) {
        return new Tick(
                clock,
                Stream.of(sources)
                        .map(source ->
                                new Tick.Coverage("plan", source, List.of(new Span(from, clock)), List.of(), List.of()))
                        .toList());
    }

    static Replayed replay(Path sourceFolder) throws IOException {
        var items = new ArrayList<Item>();
        var covered = new ArrayList<Span>();
        for (Path file : Disk.list(sourceFolder)) {
            covered.addAll(Archive.read(file, OPTIONS, items::add).orElseThrow().spans());
        }
        return new Replayed(items, Span.union(covered));
    }
}
