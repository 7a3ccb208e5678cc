package org.tidewatch.ingest.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.util.Map;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.Secret;

/** The HTTP side of pushing: who may send, how much, and what they are told. */
final class PushEndpoint implements Handler {
    static final String PATH = "/posts";
    static final int MAX_BODY_BYTES = 4 << 20;

    private static final String SCHEME = "Bearer ";

    private final byte[] tokenDigest;
    private final Batches batches;
    private final Runnable onWrongToken;

    PushEndpoint(Secret token, Batches batches, Runnable onWrongToken) {
        this.tokenDigest = Digests.sha256(token.value());
        this.batches = batches;
        this.onWrongToken = onWrongToken;
    }

    @Override
    public void handle(Context context) throws IOException {
        if (!isAuthorised(context)) {
            onWrongToken.run();
            context.header("WWW-Authenticate", "Bearer");
            refuse(context, 401, "send the source's token as 'Authorization: Bearer TOKEN'");
        } else if (!context.path().equals(PATH)) {
            refuse(context, 404, "send posts to " + PATH);
        } else if (!context.req().getMethod().equals("POST")) {
            context.header("Allow", "POST");
            refuse(context, 405, "use POST");
        } else {
            receive(context);
        }
    }

    private void receive(Context context) throws IOException {
        byte[] body = context.bodyInputStream().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            refuse(context, 413, "send at most " + MAX_BODY_BYTES + " bytes at once");
            return;
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
            reply(context, 200, batches.deliver(text.startsWith("\uFEFF") ? text.substring(1) : text));
        } catch (CharacterCodingException e) {
            refuse(context, 400, "send uncompressed UTF-8");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Batches.TimeUnknown e) {
            context.header("Retry-After", "60");
            refuse(
                    context,
                    503,
                    "the receiver's clock is far ahead of its last post; send these again, as it is believed after ten minutes or once a post's 'created_at' confirms it");
        } catch (RuntimeException e) {
            context.header("Retry-After", "5");
            refuse(context, 503, "the posts could not be stored; send them again");
        }
    }

    /** Compares digests, so that the time taken shows neither the token nor its length. */
    private boolean isAuthorised(Context context) {
        String header = context.header("Authorization");
        return header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        tokenDigest,
                        Digests.sha256(header.substring(SCHEME.length()).strip()));
    }

    private static void refuse(Context context, int status, String error) {
        context.header("Connection", "close");
        reply(context, status, Map.of("error", error));
    }

    private static void reply(Context context, int status, Object json) {
        context.status(status).contentType("application/json").result(Json.write(json));
    }
}
