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

    static boolean isOwner(long key) {
        return (key & 1) == 1;
    }

    private static long hash(String id) {
        return ByteBuffer.wrap(Digests.sha256(id)).getLong();
    }
}
