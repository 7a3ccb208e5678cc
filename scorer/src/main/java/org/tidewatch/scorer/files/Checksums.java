package org.tidewatch.scorer.files;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.tidewatch.core.Digests;

/** The SHA-256 of a model's files. */
public final class Checksums {
    private static final long WORTH_KEEPING = 64 << 20;
    private static final long PART = 256 << 20;

    private Checksums() {}

    /** Hashing a large file takes seconds, so its hash is kept under two CRCs, which take a twentieth of that. */
    public static String sha256(ModelFile file, ResultCache findings) {
        if (file.size() < WORTH_KEEPING) {
            return sha256(file);
        }
        var first = new CRC32();
        var second = new CRC32C();
        forEachPart(file, part -> {
            first.update(part.duplicate());
            second.update(part);
        });
        String name = "sha256-%d-%08x%08x".formatted(file.size(), first.getValue(), second.getValue());
        return findings.recall(name, String.class, () -> sha256(file));
    }

    private static String sha256(ModelFile file) {
        MessageDigest digest = Digests.sha256();
        forEachPart(file, digest::update);
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void forEachPart(ModelFile file, Consumer<ByteBuffer> action) {
        for (long start = 0; start < file.size(); start += PART) {
            action.accept(file.map(start, Math.min(PART, file.size() - start)));
        }
    }
}
