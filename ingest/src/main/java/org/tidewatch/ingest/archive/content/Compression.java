package org.tidewatch.ingest.archive.content;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.tukaani.xz.XZInputStream;

/** The compressions that are recognised by their first bytes. Each reads files that were joined end to end. */
public enum Compression {
    GZIP,
    BZIP2,
    XZ,
    ZSTD;

    /** Reddit's dumps are written with {@code --long=31}. */
    private static final int ZSTD_WINDOW_BITS = 31;

    private static final int XZ_MEMORY_KIB = 300 * 1024;

    public static Optional<Compression> of(byte[] head) {
        return Arrays.stream(values()).filter(each -> each.begins(head)).findFirst();
    }

    public InputStream open(InputStream packed) throws IOException {
        var buffered = new BufferedInputStream(packed, 16 * 1024);
        return switch (this) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(buffered)
                        .setDecompressConcatenated(true)
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
            case XZ -> new XZInputStream(buffered, XZ_MEMORY_KIB);
            case ZSTD -> new ZstdInputStreamNoFinalizer(buffered).setLongMax(ZSTD_WINDOW_BITS);
        };
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private boolean begins(byte[] head) {
        return switch (this) {
            case GZIP -> GzipCompressorInputStream.matches(head, head.length);
            case BZIP2 -> BZip2CompressorInputStream.matches(head, head.length);
            case XZ -> XZCompressorInputStream.matches(head, head.length);
            case ZSTD -> ZstdUtils.matches(head, head.length);
        };
    }
}
