package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.BucketSums.Sum;
import org.tidewatch.core.post.Bundle;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** Everything that is packed comes back as it was. */
class PackedCountsTest {
    private static final String ODD = "é水😀 and half of one: " + "😀".charAt(0);
    private static final Bucket DAY = new Bucket(Grain.DAY, -86_400_000, 0);
    private static final SeriesKey SERIES =
            new SeriesKey("version", new Slice("source", "de", "split").with(Dimension.PLACE, "AT-7"));
    private static final Tally TALLY = new Tally(
            new long[] {1, -2}, new long[] {3, 4}, new long[] {5, 6}, new long[] {7, 8}, new long[] {9, Long.MAX_VALUE
            });

    @Test
    void aPost() {
        var bare = new Post(
                "id", 0, null, 0, PostEvent.ARCHIVED, "", null, false, "plan", "source", null, null, null, null);
        assertThat(Records.read(Records.pack(bare), Input.class)).isEqualTo(bare);
    }

    /** Fails when one of these records, or one within it, gains a component or a constant that is not packed. */
    @Test
    void everyComponentOfEveryPackedRecord() {
        var filled = new FilledRecords(1);
        for (int round = 0; round < 50; round++) {
            Post post = filled.of(Post.class);
            assertThat(Records.read(Records.pack(post), Input.class)).isEqualTo(post);
            SignalRow row = filled.of(SignalRow.class);
            assertThat(Records.read(Records.pack(row), SignalUpdate.class)).isEqualTo(row);
            assertComesBack(filled.of(Change.class), PackedCounts::writeChange, PackedCounts::readChange);
            BucketDelta delta = filled.of(BucketDelta.class);
            assertComesBack(delta, PackedCounts::writeDelta, in -> PackedCounts.readDelta(delta.bucket(), in));
            assertComesBack(filled.of(Sum.class), PackedCounts::writeSum, PackedCounts::readSum);
        }
    }

    @Test
    void aBundleOfEvents() {
        List<PostEvent> events = List.of(
                new Deletion("gone", PostEvent.ARCHIVED, Deletion.Scope.POST),
                new Post(
                        "id",
                        0,
                        null,
                        0,
                        PostEvent.ARCHIVED,
                        ODD,
                        null,
                        false,
                        "plan",
                        "source",
                        null,
                        null,
                        null,
                        null));
        var bundle = new Bundle();
        events.forEach(bundle::add);
        var read = new LinkedHashMap<String, PostEvent>();
        Bundle.forEach(bundle.toRecord(), (id, record) -> read.put(id, Records.read(record, PostEvent.class)));
        assertThat(read).containsExactly(Map.entry("gone", events.get(0)), Map.entry("id", events.get(1)));
    }

    @Test
    void aRowAndNoPartOfOne() {
        var row = new SignalRow(SERIES, DAY, 300, Stage.SEALED, 1 / 3.0, TALLY, new Amount(1, 2, 3, 4));
        byte[] record = Records.pack(row);
        assertThat(Records.read(record, SignalUpdate.class)).isEqualTo(row);
        for (int length = 1; length < record.length; length++) {
            byte[] part = Arrays.copyOf(record, length);
            assertThatThrownBy(() -> Records.read(part, SignalUpdate.class)).isInstanceOf(TidewatchException.class);
        }
    }

    @Test
    void anAuthorWhomTheFirstReleaseCounted() {
        var other = new SeriesKey("version", Slice.ALL);
        var saved = new AuthorWindow(List.of(SERIES, other), List.of(new int[] {300, 1}, new int[] {1, 0}), Map.of());

        var upgraded = new AuthorPosts();
        saved.copyTo(upgraded, DAY, new Plans(List.of()));
        LongStream.range(0, 100).forEach(id -> upgraded.shift(id, 1, 1));
        AuthorPosts posts = AuthorPosts.of(upgraded.toBytes());

        assertThat(posts.shift(new KnownSeries(SERIES).idIn(DAY), 0b11, -1)).isEqualTo(0b10);
        assertThat(posts.shift(new KnownSeries(other).idIn(DAY), 0b111, 1)).isEqualTo(0b110);
    }

    private static <T> void assertComesBack(
            T value, BiConsumer<T, PackedOutput> writer, Function<PackedInput, T> reader) {
        var out = new PackedOutput(0);
        writer.accept(value, out);
        assertThat(reader.apply(new PackedInput(out.toBytes()))).isEqualTo(value);
    }
}
