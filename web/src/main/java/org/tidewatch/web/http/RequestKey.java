package org.tidewatch.web.http;

import io.javalin.http.Context;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;

/** Recognises a request that adds something and is sent again, by its header {@code Idempotency-Key}. */
public final class RequestKey {
    private RequestKey() {}

    /**
     * Null if the request has no such header. The key also depends on the sender and the content, so a header that is
     * used again for another text does not make that text pass for stored.
     *
     * @param content what the request adds
     */
    public static @Nullable String of(Context context, Object content) {
        String given = context.header("Idempotency-Key");
        if (given == null || given.isBlank()) {
            return null;
        }
        String parts = ApiJson.MAPPER
                .valueToTree(List.of(given, Caller.of(context).name(), context.path(), content))
                .toString();
        return HexFormat.of().formatHex(Digests.sha256(parts));
    }
}
