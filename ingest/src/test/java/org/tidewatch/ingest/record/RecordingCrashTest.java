package org.tidewatch.ingest.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.ingest.record.Samples.NOON;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;

/** Random streams, read in a random order of partitions, by a recorder that dies between any two steps on disk. */
class RecordingCrashTest {
    private static final int PARTITIONS = 3;
    private static final String[] SOURCES = {"a", "b"};

    private final List<List<Input>> topic =
            Stream.<List<Input>>generate(ArrayList::new).limit(PARTITIONS).toList();
    private final List<Post> posts = new ArrayList<>();
    private final List<Deletion> deletions = new ArrayList<>();
    private final List<Span> covered = new ArrayList<>();

    static IntStream seeds() {
        return IntStream.range(0, 10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void filesEndUpWithExactlyThePostsThatStand(int seed, @TempDir Path folder) throws IOException {
        var random = new Random(seed);
        new Recording(new Disk(folder), "topic", ends(), true).sweep();
        publish(random);

        int crashes = 0;
        while (!survives(new DyingDisk(folder, 1 + random.nextInt(10 + 8 * crashes)), random)) {
            crashes++;
            for (String source : SOURCES) {
                assertNothingIsMissingFromCoveredTime(folder, source);
            }
        }

        assertThat(crashes).isPositive();
        for (String source : SOURCES) {
            var replayed = Samples.replay(folder.resolve(source));
            assertThat(Set.copyOf(replayed.items()))
                    .isNotEmpty()
                    .isEqualTo(standing(source).map(RecordingCrashTest::itemOf).collect(Collectors.toSet()));
            assertThat(replayed.covered()).isEqualTo(Span.union(covered));
        }
    }

    private void assertNothingIsMissingFromCoveredTime(Path folder, String source) throws IOException {
        var replayed = Samples.replay(folder.resolve(source));
        assertThat(replayed.items()).noneMatch(Item.Reject.class::isInstance);
        assertThat(standing(source)
                        .filter(post -> replayed.covered().stream()
                                .anyMatch(span -> span.from() <= post.arrival() && post.arrival() < span.to()))
                        .map(RecordingCrashTest::itemOf))
                .allMatch(replayed.items()::contains);
    }

    private void publish(Random random) {
        long clock = NOON;
        for (int beat = 0; beat < 12; beat++) {
            long from = clock;
            for (int i = 0; i < 12; i++) {
                PostEvent event = event(random, clock);
                topic.get(Math.floorMod(event.id().hashCode(), PARTITIONS)).add(event);
                clock += 1 + random.nextInt(150_000);
            }
            boolean outage = random.nextInt(4) == 0;
            var tick = outage ? Samples.tick(from, clock) : Samples.tick(from, clock, SOURCES);
            topic.forEach(partition -> partition.add(tick));
            if (!outage) {
                covered.add(new Span(from, clock));
            }
        }
    }

    private PostEvent event(Random random, long clock) {
        int number = random.nextInt(60);
        String source = SOURCES[random.nextInt(SOURCES.length)];
        String id = "post" + number;
        String author = "author" + number % 25;
        String alias = source + number;
        if (random.nextInt(6) == 0) {
            Deletion deletion = random.nextBoolean()
                    ? new Deletion(id, clock, Deletion.Scope.POST)
                    : new Deletion(random.nextBoolean() ? author : alias, clock, Deletion.Scope.OWNER);
            deletions.add(deletion);
            return deletion;
        }
        long time = clock - random.nextInt(2) * Samples.HOUR;
        var post = new Post(
                id, random.nextInt(3), author, time, clock, "hi", null, false, "plan", source, null, alias, null, null);
        posts.add(post);
        return post;
    }

    private boolean survives(Disk disk, Random random) throws IOException {
        try {
            var recording = new Recording(disk, "topic", ends(), true);
            while (!nextOffsets(recording).equals(ends())) {
                int partition = random.nextInt(PARTITIONS);
                List<Input> records = topic.get(partition);
                int next = nextOffsets(recording).get(partition).intValue();
                int end = Math.min(records.size(), next + random.nextInt(10));
                for (int offset = next; offset < end; offset++) {
                    recording.accept(partition, offset, records.get(offset));
                }
                switch (random.nextInt(8)) {
                    case 0 -> recording.sweep();
                    case 1, 2 -> recording.commit();
                    default -> {}
                }
            }
            recording.sweep();
            return true;
        } catch (Crash e) {
            return false;
        }
    }

    /** The oracle. */
    private Stream<Post> standing(String source) {
        Set<String> deleted = posts.stream()
                .filter(post -> deletions.stream().anyMatch(deletion -> takes(deletion, post)))
                .map(Post::id)
                .collect(Collectors.toSet());
        return posts.stream().filter(post -> post.source().equals(source) && !deleted.contains(post.id()));
    }

    private static boolean takes(Deletion deletion, Post post) {
        boolean owned = deletion.id().equals(post.author()) || deletion.id().equals(post.alias());
        return deletion.id().equals(post.id()) || (owned && post.time() <= deletion.arrival());
    }

    private static Item itemOf(Post post) {
        return RecordedPost.of(post).item();
    }

    private List<Long> ends() {
        return topic.stream().map(partition -> (long) partition.size()).toList();
    }

    private static List<Long> nextOffsets(Recording recording) {
        return recording.position().partitions().stream()
                .map(Position.Partition::next)
                .toList();
    }

    private static final class Crash extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private static final class DyingDisk extends Disk {
        private int stepsLeft;

        DyingDisk(Path folder, int steps) {
            super(folder);
            stepsLeft = steps;
        }

        @Override
        <T> T writeDraft(IOFunction<DataOutputStream, T> content) throws IOException {
            Files.writeString(draft(), "half a draft");
            step();
            return super.writeDraft(content);
        }

        @Override
        void move(Path from, Path to) throws IOException {
            step();
            super.move(from, to);
        }

        @Override
        void delete(Path file) throws IOException {
            step();
            super.delete(file);
        }

        /** Left out for speed: these crashes do not empty the page cache. */
        @Override
        void sync(FileChannel channel) {}

        private void step() throws Crash {
            if (stepsLeft-- == 0) {
                throw new Crash();
            }
        }
    }
}
