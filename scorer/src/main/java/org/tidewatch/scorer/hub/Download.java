package org.tidewatch.scorer.hub;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.hub.HubClient.Listing;

/** Fetches one file. It continues where any earlier attempt stopped, and gets its name only if its checksum is right. */
record Download(HubClient client, Listing listing, String title, Consumer<String> notices) {
    private static final int FRUITLESS_ATTEMPTS = 3;
    private static final int MEGABYTE = 1_000_000;
    private static final long WORTH_REPORTING = 10L * MEGABYTE;
    private static final int REPORTS = 10;

    void to(Path blob) throws IOException {
        Path partial = blob.resolveSibling(blob.getFileName() + ".incomplete");
        try (FileChannel file = FileChannel.open(partial, CREATE, WRITE)) {
            if (file.size() > listing.size()) {
                file.truncate(0);
            }
            requireSpace(partial, listing.size() - file.size());
            fill(file);
            file.force(true);
        }
        if (!matchesTag(partial, listing.tag())) {
            Files.delete(partial);
            throw new TidewatchException(title + " arrived damaged: its checksum is not the Hub's. Try again.");
        }
        Files.move(partial, blob, StandardCopyOption.ATOMIC_MOVE);
    }

    static boolean matchesTag(Path file, String tag) throws IOException {
        boolean gitBlob = Snapshot.isCommit(tag);
        MessageDigest digest = gitBlob ? DigestUtils.getSha1Digest() : DigestUtils.getSha256Digest();
        if (gitBlob) {
            digest.update(("blob " + Files.size(file) + "\0").getBytes(US_ASCII));
        }
        return Hex.encodeHexString(DigestUtils.digest(digest, file)).equals(tag);
    }

    private void requireSpace(Path file, long needed) throws IOException {
        if (Files.getFileStore(file).getUsableSpace() < needed) {
            throw new TidewatchException("%s needs %d MB, which %s does not have. Set HF_HOME to another place."
                    .formatted(title, needed / MEGABYTE, file.getParent()));
        }
    }

    private void fill(FileChannel channel) throws IOException {
        var reported = new AtomicLong(-1);
        var file = new PartialFile(channel, listing.size(), held -> {
            long step = held * REPORTS / listing.size();
            if (listing.size() >= WORTH_REPORTING && reported.getAndSet(step) != step) {
                notices.accept(
                        "Downloading %s: %d of %d MB".formatted(title, held / MEGABYTE, listing.size() / MEGABYTE));
            }
        });
        for (int fruitless = 0; file.size() < listing.size(); ) {
            long before = file.size();
            try {
                client.fetch(listing.address(), file);
                if (file.size() < listing.size()) {
                    throw new IOException(
                            "the connection ended after %d of %d bytes".formatted(file.size(), listing.size()));
                }
            } catch (IOException e) {
                fruitless = file.size() > before ? 0 : fruitless + 1;
                if (fruitless == FRUITLESS_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
