package org.tidewatch.ingest.record;

import java.nio.ByteBuffer;
import org.tidewatch.core.Digests;

/** The 64-bit hashes by which posts and owners are indexed and deleted. The lowest bit tells the two apart. */
final class Keys {
    private Keys() {}

    static long ofPost(String id) {
        return hash(id) & ~1L;
    }

    static long ofOwner(String id) {
        return hash(id) | 1L;
    }

    /** For the withdrawal of an owner's texts. An index ignores the low bits, and so finds the owner's posts by it. */
    static long ofTexts(long owner) {
        return owner ^ 2;
    }

    /** The same, for the withdrawal of an owner's earlier versions. */
    static long ofVersions(long owner) {
        return owner ^ 4;
    }

    static boolean isOwner(long key) {
        return (key & 1) == 1;
    }

    private static long hash(String id) {
        return ByteBuffer.wrap(Digests.sha256(id)).getLong();
    }
}
