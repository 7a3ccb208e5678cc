package org.tidewatch.ingest.archive.content;

import java.io.InputStream;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.tidewatch.core.TidewatchException;

/** Refuses a file that unpacks to far more than posts ever do. All its layers share one allowance. */
public final class UnpackLimit {
    private static final int MAX_RATIO = 500;
    private static final long ALWAYS_ALLOWED = 32L << 20;

    private final String file;
    private long packed;
    private long unpacked;

    UnpackLimit(String file) {
        this.file = file;
    }

    InputStream countingPacked(InputStream bytes) {
        return counting(bytes, this::addPacked);
    }

    public InputStream countingUnpacked(InputStream bytes) {
        return counting(bytes, this::addUnpacked);
    }

    /** How much of the file has been read. All of it, from the start, for a format whose index is at the end. */
    public long packed() {
        return packed;
    }

    void addPacked(long bytes) {
        packed += bytes;
    }

    public void addUnpacked(long bytes) {
        unpacked += bytes;
        expect(0);
    }

    /** Refuses in advance a size that the file itself announces. */
    public void expect(long bytes) {
        if (bytes > Math.max(ALWAYS_ALLOWED, packed * MAX_RATIO) - unpacked) {
            throw new TidewatchException(
                    "%s: unpacks to more than %d times its size, which is the limit; if you trust it, unpack it first"
                            .formatted(file, MAX_RATIO));
        }
    }

    private static InputStream counting(InputStream bytes, LongConsumer counts) {
        return new ProxyInputStream(bytes) {
            @Override
            protected void afterRead(int count) {
                counts.accept(Math.max(0, count));
            }
        };
    }
}
