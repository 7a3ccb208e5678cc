package org.tidewatch.scorer.hub;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** A download's file. Bytes are written at their own place, so the last ones of an abandoned attempt do no harm. */
final class PartialFile {
    private final FileChannel file;
    private final long wholeSize;
    private final LongConsumer onProgress;
    private final AtomicLong received = new AtomicLong();

    /** @param onProgress is told how far the file has been written */
    PartialFile(FileChannel file, long wholeSize, LongConsumer onProgress) {
        this.file = file;
        this.wholeSize = wholeSize;
        this.onProgress = onProgress;
    }

    static boolean isContent(int status) {
        return status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL;
    }

    long size() throws IOException {
        return file.size();
    }

    /** The bytes of all attempts together. */
    long received() {
        return received.get();
    }

    /** Takes the answer to a request for the bytes from an offset on. */
    BodySubscriber<Void> receiver(int status, long offset) {
        if (!isContent(status)) {
            return BodySubscribers.discarding();
        }
        var position = new AtomicLong(status == HttpURLConnection.HTTP_OK ? 0 : offset);
        return BodySubscribers.ofByteArrayConsumer(part -> part.ifPresent(bytes -> write(bytes, position)));
    }

    private void write(byte[] part, AtomicLong position) {
        try {
            if (position.get() + part.length > wholeSize) {
                throw new IOException("it sends more than the " + wholeSize + " bytes that it listed");
            }
            for (ByteBuffer bytes = ByteBuffer.wrap(part); bytes.hasRemaining(); ) {
                position.addAndGet(file.write(bytes, position.get()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        received.addAndGet(part.length);
        onProgress.accept(position.get());
    }
}
