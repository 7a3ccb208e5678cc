package org.tidewatch.ingest.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.tidewatch.core.Json;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Input;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.post.Withdrawal;

/**
 * A folder that follows the posts topic. The position is saved last, so a crash repeats posts and never skips any.
 * After a failure, open it anew. Not thread-safe.
 */
final class Recording {
    private final Disk disk;
    private final Path positionFile;
    private final HourFiles files;
    private final DeletionLog log;
    private Batch batch = new Batch();
    private Position position;
    private Position saved;

    /** Opens the folder. {@code ends} are the topic's end offsets, from which recording starts if it was off. */
    Recording(Disk disk, String topicId, List<Long> ends, boolean recordNew) throws IOException {
        this.disk = disk;
        this.positionFile = disk.state("position.json");
        this.files = new HourFiles(disk);
        this.log = new DeletionLog(disk);
        Position start = Position.atStartOf(topicId, ends.size());
        if (Files.exists(positionFile)) {
            Position found =
                    Header.readVersioned(positionFile.toString(), Files.readAllBytes(positionFile), Position.class);
            if (found.topic().equals(topicId) && found.partitions().size() == ends.size()) {
                start = found;
            }
        }
        position = start.resumed(ends, recordNew);
        // This also overwrites the draft of a crashed run, which may hold text.
        saved = save(position);
    }

    /** How far it has read, written or not. */
    Position position() {
        return position;
    }

    /** Everything that arrived before this is on disk. */
    long savedUntil() {
        return saved.slowestClock();
    }

    void accept(int partition, long offset, Input input) throws IOException {
        boolean recording = position.records(partition, offset);
        position = position.after(partition, offset, input instanceof Tick tick ? tick.clock() : Long.MIN_VALUE);
        if (input instanceof Deletion deletion) {
            batch.add(deletion);
        } else if (input instanceof Withdrawal withdrawal) {
            batch.add(withdrawal);
        } else if (recording && input instanceof Post post) {
            batch.add(post);
        } else if (recording && input instanceof Tick tick && tick.clock() <= position.slowestClock()) {
            // Only on the last partition to bring a tick are all the posts in that it vouches for.
            batch.add(tick);
        }
        if (batch.isFull()) {
            commit();
        }
    }

    /** Makes what was read durable. Deleted posts that are in the files already stay until the next sweep. */
    void commit() throws IOException {
        if (!position.equals(saved)) {
            batch.writeTo(log, files);
            batch = new Batch();
            saved = save(position);
        }
    }

    /** Commits, and removes from the files every post that the deletions read so far have taken. */
    void sweep() throws IOException {
        commit();
        Deletions pending = log.pending();
        if (pending.size() > 0) {
            List<HourFile> all = files.all();
            // Logged before any line goes, because the lines are all that links an owner to a post's other copies.
            LongStream.Builder withdrawn = LongStream.builder();
            log.add(postsOfOwners(pending, all, withdrawn));
            Deletions deleted = log.pending();
            var keys = new BlockIndex.Query(LongStream.concat(deleted.postKeys(), withdrawn.build()));
            for (HourFile file : all) {
                file.change(keys, post -> deleted.names(post) ? Optional.empty() : deleted.leftOf(post));
            }
            log.markApplied();
        }
        log.forgetOld(savedUntil());
        files.dropOrphanedIndexes();
    }

    /** Returns the posts that went with their owners, and gives the keys of those that a withdrawal changes. */
    private static Deletions postsOfOwners(Deletions deletions, List<HourFile> all, LongConsumer withdrawn)
            throws IOException {
        var owned = new Deletions();
        var owners = new BlockIndex.Query(deletions.ownerKeys());
        if (!owners.isEmpty()) {
            for (HourFile file : all) {
                file.forEachCandidate(owners, post -> {
                    owned.addIfOwnerDeleted(post, deletions);
                    if (!deletions.leftOf(post).equals(Optional.of(post))) {
                        withdrawn.accept(post.key());
                    }
                });
            }
        }
        return owned;
    }

    private Position save(Position reached) throws IOException {
        disk.replace(positionFile, out -> out.write(Json.write(reached)));
        return reached;
    }
}
