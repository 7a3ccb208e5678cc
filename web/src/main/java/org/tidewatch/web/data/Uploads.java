package org.tidewatch.web.data;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.web.http.ApiJson;
import org.tidewatch.web.http.Caller;

/**
 * Files that were sent for work to read. A request names them by id, and never by a path. Each has an input folder of
 * the queue, which is deleted when work that {@link WorkRequest#usesUp} the file ends, or after a day unused.
 */
public final class Uploads {
    static final long MOST_BYTES = 4_000_000_000L;
    static final int MOST_FILES = 1_000;

    /** Uploads and work belong to a state folder, and each process of a cluster has its own. */
    static final String ONE_SERVER = "If several servers share this address, their proxy must keep each user on one.";

    /** Left free for a live run. As much again as the upload is left for the posts that are read from it. */
    private static final long SPARE_BYTES = 2L << 30;

    private static final String ABOUT = "about.json";

    private final WorkQueue queue;
    private final AtomicLong arriving = new AtomicLong();

    public Uploads(WorkQueue queue) {
        this.queue = queue;
    }

    /** One of the caller's uploads. It is refused with a 404 if it is gone, or is someone else's. */
    public PostFile file(Context context, String id) {
        Upload upload = require(context, id);
        return new PostFile(
                upload.name(),
                queue.inputFolder(id).orElseThrow().resolve(upload.fileName()).toString(),
                upload.name());
    }

    /** The same for one or more. */
    public List<PostFile> files(Context context, List<String> ids) {
        if (ids.isEmpty() || ids.size() > MOST_FILES) {
            throw new BadRequestResponse(
                    "Name from 1 to " + MOST_FILES + " uploads. More files than that can be sent as one zip file.");
        }
        return ids.stream().distinct().map(id -> file(context, id)).toList();
    }

    Upload require(Context context, String id) {
        return queue.inputFolder(id)
                .flatMap(Uploads::read)
                .filter(upload -> upload.owner().equals(Caller.of(context).name()))
                .orElseThrow(() -> new NotFoundResponse("You have no such upload. A file is removed once it has been"
                        + " used, or after a day, so send it again. " + ONE_SERVER));
    }

    /** Refuses before it reads a byte if there is no room. Nothing stays of a file that does not arrive whole. */
    Upload receive(String name, long bytes, String owner, InputStream body) {
        if (bytes > MOST_BYTES) {
            throw new ContentTooLargeResponse("%s is larger than the limit of %s GB. Compress it, or split it."
                    .formatted(name, MOST_BYTES / 1_000_000_000));
        }
        Path folder = queue.newInputFolder();
        var upload = new Upload(folder.getFileName().toString(), name, bytes, owner);
        long promised = arriving.addAndGet(bytes);
        try {
            if (Files.getFileStore(folder).getUsableSpace() - 2 * promised < SPARE_BYTES) {
                throw new ContentTooLargeResponse("The server's disk has too little room for " + name
                        + ". Free some, as by deleting a data set.");
            }
            // A temporary file is its owner's alone from the start.
            Path part = Files.createTempFile(folder, null, null);
            try (OutputStream out = Files.newOutputStream(part)) {
                body.transferTo(out);
            }
            Files.move(part, folder.resolve(upload.fileName()));
            Path about =
                    Files.write(Files.createTempFile(folder, null, null), ApiJson.MAPPER.writeValueAsBytes(upload));
            Files.move(about, folder.resolve(ABOUT));
            return upload;
        } catch (IOException e) {
            throw new BadRequestResponse(name + " did not arrive whole: " + e.getMessage());
        } finally {
            arriving.addAndGet(-bytes);
            if (!Files.exists(folder.resolve(ABOUT))) {
                delete(upload);
            }
        }
    }

    void delete(Upload upload) {
        queue.deleteInputFolder(upload.id());
    }

    private static Optional<Upload> read(Path folder) {
        try {
            return Optional.of(ApiJson.MAPPER.readValue(Files.readAllBytes(folder.resolve(ABOUT)), Upload.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new TidewatchException("An upload cannot be read: " + e.getMessage(), e);
        }
    }
}
