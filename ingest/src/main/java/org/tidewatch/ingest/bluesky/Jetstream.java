package org.tidewatch.ingest.bluesky;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.net.URI;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Inbox;
import org.tidewatch.ingest.connect.Message;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Unreadable;

/** One connection to one host, compressed if that host provides the dictionary. */
final class Jetstream implements AutoCloseable {
    private static final long V1_DICTIONARY = 1612007021;

    private final Inbox inbox;
    private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
    private final byte[] buffer = new byte[Message.MAX_BYTES];

    private Jetstream(Inbox inbox) {
        this.inbox = inbox;
    }

    /** Starts at an event's number or at a time in microseconds, or at the present if the cursor is 0. */
    static Jetstream open(Http http, URI host, boolean compress, long cursor) throws SourceFault, InterruptedException {
        boolean v1 = host.getPath().endsWith("/subscribe");
        String filter = v1 ? "wantedCollections=" : "collections=";
        String address = host + (host.getQuery() == null ? "?" : "&") + filter + JetstreamEvent.POSTS + "&" + filter
                + JetstreamEvent.REPOSTS + "&" + filter + JetstreamEvent.PROFILES
                + (cursor > 0 ? "&cursor=" + cursor : "");
        byte[] dictionary = compress ? dictionaryOf(http, host, v1) : new byte[0];
        long id = dictionary.length == 0 ? 0 : Zstd.getDictIdFromDict(dictionary);
        if (v1 ? id == V1_DICTIONARY : id != 0) {
            try {
                String option = v1 ? "&compress=true" : "&zstdDictionary=" + id;
                return new Jetstream(http.openSocket(URI.create(address + option), null)).using(dictionary);
            } catch (SourceFault fault) {
                // 400: the dictionary was retired after it was served.
                if (fault.status() != 400) {
                    throw fault;
                }
            }
        }
        return new Jetstream(http.openSocket(URI.create(address), null));
    }

    Inbox inbox() {
        return inbox;
    }

    String textOf(Message message) throws Unreadable {
        if (!message.isBinary()) {
            return message.text();
        }
        byte[] frame = message.bytes();
        try {
            return new String(
                    buffer, 0, zstd.decompressByteArray(buffer, 0, buffer.length, frame, 0, frame.length), UTF_8);
        } catch (ZstdException e) {
            throw new Unreadable("the message cannot be decompressed, or is too large");
        }
    }

    @Override
    public void close() {
        inbox.close();
        zstd.close();
    }

    private Jetstream using(byte[] dictionary) throws SourceFault {
        try {
            zstd.loadDict(dictionary);
            return this;
        } catch (ZstdException e) {
            close();
            throw new SourceFault(
                    SourceFault.Kind.REFUSED, "the host's zstd dictionary is damaged; turn compression off");
        }
    }

    /** Empty if the host has none to give. */
    private static byte[] dictionaryOf(Http http, URI host, boolean v1) throws SourceFault, InterruptedException {
        URI address = URI.create(host.toString().replaceFirst("^ws", "http"))
                .resolve("/xrpc/network.bsky.jetstream.getZstdDictionary" + (v1 ? "?id=" + V1_DICTIONARY : ""));
        try {
            return http.get(address, null).response().body();
        } catch (SourceFault fault) {
            if (fault.kind() != SourceFault.Kind.REFUSED) {
                throw fault;
            }
            return new byte[0];
        }
    }
}
