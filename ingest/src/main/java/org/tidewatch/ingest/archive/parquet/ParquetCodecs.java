package org.tidewatch.ingest.archive.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.archive.content.Compression;
import org.tidewatch.ingest.archive.content.Content;

/** Unpacks Parquet's pages within the limits. The library's own codecs trust any size, and need Hadoop for gzip. */
final class ParquetCodecs implements CompressionCodecFactory {
    private static final int MAX_PAGE_BYTES = 256 << 20;

    private final Content content;

    ParquetCodecs(Content content) {
        this.content = content;
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput page, int size) throws IOException {
                return unpack(codec, page, size);
            }

            @Override
            public void decompress(ByteBuffer page, int packedSize, ByteBuffer into, int size) {
                throw new UnsupportedOperationException("pages are read on the heap");
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("for reading only");
    }

    @Override
    public void release() {}

    private BytesInput unpack(CompressionCodecName codec, BytesInput page, int size) throws IOException {
        content.unpackLimit().expect(size);
        if (size > MAX_PAGE_BYTES) {
            throw new TidewatchException(content.name() + ": a page is larger than 256 MB, which is the limit");
        }
        return switch (codec) {
            case UNCOMPRESSED -> page;
            case SNAPPY -> block(new SnappyDecompressor(), page, size);
            case LZ4_RAW -> block(new Lz4Decompressor(), page, size);
            case GZIP -> stream(Compression.GZIP, page, size);
            case ZSTD -> stream(Compression.ZSTD, page, size);
            default ->
                throw new TidewatchException(
                        "%s: Parquet compressed with %s cannot be read; write it with snappy or zstd"
                                .formatted(content.name(), codec));
        };
    }

    private static BytesInput block(Decompressor codec, BytesInput page, int size) throws IOException {
        byte[] packed = IOUtils.toByteArray(page.toInputStream(), page.size());
        var unpacked = new byte[size];
        return BytesInput.from(unpacked, 0, codec.decompress(packed, 0, packed.length, unpacked, 0, size));
    }

    private static BytesInput stream(Compression codec, BytesInput page, int size) throws IOException {
        try (InputStream unpacked = codec.open(page.toInputStream())) {
            return BytesInput.from(IOUtils.toByteArray(unpacked, size));
        }
    }
}
