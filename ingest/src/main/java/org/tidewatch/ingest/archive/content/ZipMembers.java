package org.tidewatch.ingest.archive.content;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ChecksumInputStream;

/** Opens the members of a zip file, whose checksums the zip library leaves unchecked. */
public final class ZipMembers {
    private ZipMembers() {}

    public static InputStream open(ZipFile zip, ZipArchiveEntry member, UnpackLimit unpackLimit) throws IOException {
        unpackLimit.expect(member.getSize());
        return ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(member))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(member.getCrc())
                .setCountThreshold(-1)
                .get();
    }
}
