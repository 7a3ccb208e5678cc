package org.tidewatch.ingest.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.ingest.record.Samples.DAY;
import static org.tidewatch.ingest.record.Samples.HOUR;
import static org.tidewatch.ingest.record.Samples.NOON;
import static org.tidewatch.ingest.record.Samples.OPTIONS;
import static org.tidewatch.ingest.record.Samples.post;
import static org.tidewatch.ingest.record.Samples.tick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.post.Backfill;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Deletion.Scope;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.post.Withdrawal;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ArchiveDays;
import org.tidewatch.ingest.archive.ReadOptions;

class RecordingTest {
    private final Path folder;
    private final Path noon;
    private final List<Input> topic = new ArrayList<>();

    RecordingTest(@TempDir Path folder) {
        this.folder = folder;
        this.noon = folder.resolve("bluesky/2026-03-02T12.jsonl.gz");
    }

    @Test
    void anOriginIsRecordedAsItsCodesAndReadBackWhateverTheHomeCountry() {
        List<String> origin = List.of("DE", "DE-BY", "DE-SOUTH");
        Post post = new Post("p", 0, "a", NOON, NOON, "rain", "de", false, "plan", "bluesky", null, null, null, null)
                .with(Dimension.ORIGIN, Located.in(origin));

        Item.RawPost read = RecordedPost.parse(RecordedPost.of(post).line()).item();

        assertThat(read.whereabouts().resolvedBy(new PlaceFinder(PlaceSettings.NONE.withHome("US")), "de"))
                .containsExactly("DE", "DE-BY");
    }

    @Test
    void theGroupOfASplitSourceIsRecorded() throws IOException {
        run(true, new Post("p", 0, "a", NOON, NOON, "rain", "de", false, "plan", "bluesky", null, null, "north", null));

        assertThat(((Item.RawPost) replay().items().get(0)).split()).isEqualTo("north");
    }

    @Test
    void replayGetsBackEveryFieldAndTheSameText() throws IOException {
        String text = "&lt; is <\r\n\"so\" @user https://link 🌊 \uFFFF";
        run(
                true,
                new Post("p", 2, "a", NOON - DAY, NOON, text, "de", false, "plan", "bluesky", null, "x", null, null),
                new Post("r", 0, null, NOON, NOON, "", null, true, "plan", "bluesky", "p", null, null, null));

        List<Item> items = replay().items();
        String read = ((Item.RawPost) items.get(0)).text();
        assertThat(Texts.passageOf(read, null).text()).isEqualTo(text);
        assertThat(items)
                .containsExactly(
                        new Item.RawPost(
                                "p",
                                "p",
                                2,
                                "a",
                                Instant.ofEpochMilli(NOON - DAY),
                                read,
                                "de",
                                false,
                                null,
                                "x",
                                null,
                                List.of(),
                                Ties.NONE),
                        new Item.RawPost(
                                "r",
                                "r",
                                0,
                                null,
                                Instant.ofEpochMilli(NOON),
                                "",
                                null,
                                true,
                                "p",
                                null,
                                null,
                                List.of(),
                                Ties.NONE));

        var scored = new ArrayList<Item>();
        Archive.read(noon, ReadOptions.untimed(Map.of()), scored::add);
        assertThat(scored).isEqualTo(items);
    }

    @Test
    void fileIsPlainGzipWithMergedCoverageAndNoBackfill() throws IOException {
        var backfilled = new Tick.Coverage("plan", "bluesky", List.of(new Span(0, NOON)), List.of("topic"), List.of());
        run(true, post("p", "a", NOON), tick(NOON, NOON + 1, "bluesky"));
        run(
                true,
                tick(NOON + 1, NOON + 2, "bluesky"),
                new Backfill("p", 0, NOON + 2, List.of("topic")),
                new Tick(NOON + 3, List.of(backfilled)));

        assertThat(unpacked(noon)).isEqualTo("""
                {"format":"tidewatch-recording","version":1,"source":"bluesky",\
                "covered":[{"from":1772452800000,"to":1772452800002}]}
                {"id":"p","version":0,"author":"a","time":1772452800000,"text":"text of p","language":"en","repost":false}
                """);
    }

    @Test
    void recordedCoverageReplacesTheDaysWithPosts() throws IOException {
        run(
                true,
                post("first", "a", NOON),
                tick(NOON, NOON + HOUR, "bluesky"),
                tick(NOON + DAY, NOON + DAY + HOUR, "bluesky"),
                post("last", "a", NOON + 3 * DAY));
        var files = new ArrayList<>(Disk.list(folder.resolve("bluesky")));
        files.add(0, Files.writeString(folder.resolve("old.csv"), "text,created_at\nhello,2026-03-01T09:00:00Z\n"));

        ArchiveDays days = daysOf(files);

        assertThat(days.covered(false))
                .containsExactly(
                        new Span(NOON - 36 * HOUR, NOON - 12 * HOUR),
                        new Span(NOON, NOON + HOUR),
                        new Span(NOON + DAY, NOON + DAY + HOUR))
                .isEqualTo(days.covered(true));
    }

    @Test
    void sourcesStayApart() throws IOException {
        run(true, tick(NOON, NOON + 1, "bluesky", "../x"));
        Path other = folder.resolve("%2E.%2Fx").resolve(noon.getFileName());

        assertThatThrownBy(() -> daysOf(List.of(noon, other))).hasMessageContaining("both bluesky and ../x");
        Files.write(noon, Files.readAllBytes(other), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> daysOf(List.of(noon))).hasMessageContaining("both bluesky and ../x");
    }

    @Test
    void joinedFilesReadAsTheirParts() throws IOException {
        run(true, post("p", "a", NOON), tick(NOON, NOON + 1, "bluesky"));
        run(true, post("q", "a", NOON + HOUR), tick(NOON + 1, NOON + HOUR + 1, "bluesky"));
        var apart = replay();

        Path next = noon.resolveSibling("2026-03-02T13.jsonl.gz");
        Files.write(noon, Files.readAllBytes(next), StandardOpenOption.APPEND);
        Files.delete(next);

        assertThat(replay()).isEqualTo(apart);
    }

    @Test
    void whatArrivesWhileOffIsNeverRecordedAndStillDeletes() throws IOException {
        topic.addAll(List.of(post("before", "a", NOON), new Deletion("again", NOON, Scope.POST)));
        run(true, post("kept", "a", NOON), post("gone", "b", NOON), tick(NOON, NOON + 1, "bluesky"));
        run(false, post("off", "a", NOON + 1), new Deletion("b", NOON + 1, Scope.OWNER));
        assertThat(replay().ids()).containsExactly("kept");

        topic.addAll(List.of(post("unread", "a", NOON + 1), tick(NOON + 1, NOON + 2, "bluesky")));
        run(true, post("again", "a", NOON), post("after", "b", NOON + 2), tick(NOON + 2, NOON + 3, "bluesky"));

        assertThat(replay().ids()).containsExactly("kept", "after");
        assertThat(replay().covered()).containsExactly(new Span(NOON, NOON + 1), new Span(NOON + 2, NOON + 3));
    }

    @Test
    void deletionsReachALargeFileAYearLater() throws IOException {
        run(
                true,
                IntStream.range(0, 9000)
                        .mapToObj(i -> post("p" + i, "a" + i % 500, NOON))
                        .toArray(Input[]::new));
        long later = NOON + 365 * DAY;
        run(true, new Deletion("p4321", later, Scope.POST));
        run(
                true,
                IntStream.range(0, 250)
                        .mapToObj(i -> new Deletion("a" + i, later, Scope.OWNER))
                        .toArray(Input[]::new));

        assertThat(replay().ids())
                .isEqualTo(IntStream.range(0, 9000)
                        .filter(i -> i != 4321 && i % 500 >= 250)
                        .mapToObj(i -> "p" + i)
                        .toList());
    }

    @Test
    void aFileWithNoDeletedPostIsNotRead() throws IOException {
        run(true, post("p", "a", NOON));
        Files.write(noon, new byte[(int) Files.size(noon)]);

        run(true, new Deletion("q", NOON, Scope.POST), new Deletion("b", NOON, Scope.OWNER));

        assertThatThrownBy(() -> run(true, new Deletion("p", NOON, Scope.POST)))
                .hasMessageContainingAll(noon.toString(), "is damaged");
    }

    @Test
    void aFileThatWasPackedAgainIsIndexedAgain() throws IOException {
        run(true, post("p", "a", NOON), post("q", "a", NOON));
        pack(unpacked(noon));

        run(true, new Deletion("p", NOON, Scope.POST));

        assertThat(replay().ids()).containsExactly("q");
    }

    @Test
    void bookkeepingDoesNotOutliveItsUse() throws IOException {
        run(true, post("p", "a", NOON), new Deletion("q", NOON, Scope.POST), tick(NOON, NOON + 29 * DAY));
        assertThat(folder.resolve(".state/applied-deletions")).isNotEmptyDirectory();
        Files.delete(noon);

        run(true, tick(NOON, NOON + 31 * DAY));

        assertThat(folder.resolve(".state/applied-deletions")).isEmptyDirectory();
        assertThat(folder.resolve(".state/indexes/bluesky")).isEmptyDirectory();
    }

    @Test
    void offsetsThatKafkaGivesOutAgainAreRead() throws IOException {
        run(true, post("p", "a", NOON), post("q", "a", NOON));
        topic.remove(1);
        run(true, post("r", "a", NOON));

        assertThat(replay().ids()).containsExactly("p", "q", "r");
        var ofNewTopic = new Recording(new Disk(folder), "another", List.of(9L), true);
        assertThat(ofNewTopic.position().partitions()).containsExactly(new Position.Partition(0, Long.MIN_VALUE, 9));
    }

    @Test
    void concealedPostsLeaveNoTextAndAReplaySaysHowManyItLacks() throws IOException {
        Post answered = post("answered", "a", NOON);
        run(
                true,
                answered.with(Exposure.AWAITED),
                post("shy", "b", NOON).with(Exposure.CONCEALED),
                post("regretted", "c", NOON),
                post("unknown", "d", NOON + 60_000).with(Exposure.AWAITED),
                tick(NOON, NOON + 180_000, "bluesky"));
        assertThat(unpacked(noon)).containsOnlyOnce("text of").containsOnlyOnce("author");

        run(true, answered.with(Exposure.CLEARED), Withdrawal.ofTexts("c", NOON + 1, NOON + 1));
        run(true, post("from another partition", "c", NOON), post("after the wish was lifted", "c", NOON + 2));

        var items = new ArrayList<Item>();
        RecordedCoverage coverage =
                Archive.read(noon, Samples.OPTIONS, items::add).orElseThrow();
        assertThat(items)
                .filteredOn(Item.RawPost.class::isInstance)
                .extracting("id")
                .containsExactly("answered", "after the wish was lifted");
        assertThat(unpacked(noon)).doesNotContain("text of regretted", "text of from");
        assertThat(coverage.concealed()).isEqualTo(4);
        assertThat(coverage.spans())
                .containsExactly(new Span(NOON, NOON + 60_000), new Span(NOON + 120_000, NOON + 180_000));
    }

    @Test
    void aResyncRemovesOnlyWhatIsNotRepeated() throws IOException {
        var repeated =
                new Post("p", 5, "a", NOON, NOON, "again", "en", false, "plan", "bluesky", null, null, null, null);
        run(true, post("p", "a", NOON), post("q", "a", NOON), post("r", "b", NOON));

        run(true, Withdrawal.ofVersionsBelow(5, "a", NOON, 0, NOON), repeated);

        assertThat(replay().ids()).containsExactly("r", "p");
    }

    @Test
    void aNewerVersionIsRefused() throws IOException {
        run(true, post("p", "a", NOON));
        pack("{\"format\":\"tidewatch-recording\",\"version\":2,\"unheard\":1}\n");

        assertThatThrownBy(this::replay)
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll(noon.toString(), "version 2", "upgrade");
        assertThatThrownBy(() -> run(true, post("q", "a", NOON))).hasMessageContaining("version 2");
    }

    @Test
    void badLinesAreRejectedAndAFileCutShortCoversNothing() throws IOException {
        run(true, post("p", "a", NOON), tick(NOON, NOON + 1, "bluesky"));
        pack(unpacked(noon) + "null\n{\"id\":\"q\",\"text\":\"no time\"}\n{\"time\":1}\n");
        assertThat(replay().items())
                .hasSize(4)
                .filteredOn(Item.Reject.class::isInstance)
                .hasSize(3);

        pack(unpacked(noon) + "\n".repeat(100_000));
        byte[] whole = Files.readAllBytes(noon);
        Files.write(noon, Arrays.copyOf(whole, whole.length - 10));

        assertThat(replay().items()).hasSize(5).last().asString().contains("cut short");
        assertThat(replay().covered()).isEmpty();
    }

    /** One run, during which the inputs are published. */
    private void run(boolean recordNew, Input... inputs) throws IOException {
        var recording = new Recording(new Disk(folder), "topic", List.of((long) topic.size()), recordNew);
        topic.addAll(List.of(inputs));
        for (long offset = recording.position().partitions().get(0).next(); offset < topic.size(); offset++) {
            recording.accept(0, offset, topic.get((int) offset));
        }
        recording.sweep();
    }

    private Samples.Replayed replay() throws IOException {
        return Samples.replay(folder.resolve("bluesky"));
    }

    private static ArchiveDays daysOf(List<Path> files) {
        var days = new ArchiveDays(new Calendar(ZoneOffset.UTC));
        files.forEach(
                file -> days.endFile(Archive.read(file, OPTIONS, days::note).orElse(null)));
        return days;
    }

    private static String unpacked(Path file) throws IOException {
        try (var gzip = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(gzip.readAllBytes(), UTF_8);
        }
    }

    private void pack(String text) throws IOException {
        try (var gzip = new GZIPOutputStream(Files.newOutputStream(noon))) {
            gzip.write(text.getBytes(UTF_8));
        }
    }
}
