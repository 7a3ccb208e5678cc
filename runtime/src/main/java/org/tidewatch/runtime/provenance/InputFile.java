package org.tidewatch.runtime.provenance;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;

/**
 * One file of a replay.
 *
 * @param name as messages give it
 * @param path where its bytes are; for a pipe, a copy
 * @param place as the manifest records it
 * @param stamp its place, size and time when the replay began
 */
public record InputFile(String name, Path path, String place, String stamp) {
    static InputFile of(String name, Path path, String place) {
        return new InputFile(name, path, place, stampOf(path));
    }

    /** Puts its name where a reader's message has its path. */
    public String named(String message) {
        return message.replace(path.toString(), name);
    }

    /** The same for the message of a line that cannot be read. */
    public Item named(Item item) {
        return item instanceof Item.Reject reject
                ? new Item.Reject(named(reject.source()), reject.line(), reject.cause(), reject.endsFile())
                : item;
    }

    boolean hasChanged() {
        return !stamp.equals(stampOf(path));
    }

    Manifest.Input hash() {
        try (var in = new DigestInputStream(Files.newInputStream(path), Digests.sha256())) {
            long bytes = in.transferTo(OutputStream.nullOutputStream());
            return new Manifest.Input(
                    place, bytes, HexFormat.of().formatHex(in.getMessageDigest().digest()));
        } catch (IOException e) {
            throw new TidewatchException(name + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static String stampOf(Path path) {
        File file = path.toAbsolutePath().toFile();
        return file + " " + file.length() + " " + file.lastModified();
    }
}
