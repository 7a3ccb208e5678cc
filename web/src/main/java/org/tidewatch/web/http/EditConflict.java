package org.tidewatch.web.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a write that would replace something its sender has not seen. A write may name the value that it means to
 * replace, in the field {@code replaces}. The refusal gives the stored value, which a sender who has read it can name
 * in turn.
 */
public final class EditConflict extends ConflictResponse {
    private static final long serialVersionUID = 1L;

    /** The body of a write that needs no other field, and may be sent with no body. */
    private record Bare(@Nullable JsonNode replaces) {}

    private final transient JsonNode current;

    private EditConflict(String cause, JsonNode current) {
        super(cause);
        this.current = current;
    }

    /**
     * Passes if the stored value is the one that was named, or already the one that is wanted, as it is when a request
     * is sent again. Null stands for no value.
     *
     * @param replaces null if the field was left out, and then any value is replaced
     * @param cause tells the sender what is stored now
     */
    public static void check(
            @Nullable JsonNode replaces, @Nullable Object stored, @Nullable Object wanted, String cause) {
        JsonNode current = asSent(stored);
        if (replaces != null && !replaces.equals(current) && !asSent(wanted).equals(current)) {
            throw new EditConflict(cause, current);
        }
    }

    /** For a write with no other field. */
    public static @Nullable JsonNode replacesIn(Context context) {
        byte[] body = JsonBody.bytes(context, JsonBody.USUAL_LIMIT);
        return body.length == 0
                ? null
                : JsonBody.bind(JsonBody.parse(body), Bare.class).replaces();
    }

    JsonNode current() {
        return current;
    }

    /** Goes through text, because a tree tells a long from an equal int. */
    private static JsonNode asSent(@Nullable Object value) {
        try {
            return ApiJson.MAPPER.readTree(ApiJson.MAPPER.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
