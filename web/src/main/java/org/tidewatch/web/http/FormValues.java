package org.tidewatch.web.http;

import io.javalin.http.BadRequestResponse;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads the optional fields of a form, which a page sends as they were typed. */
public final class FormValues {
    private FormValues() {}

    /** Null for an empty field. */
    public static @Nullable String filled(@Nullable String field) {
        return field == null || field.isBlank() ? null : field.strip();
    }

    public static @Nullable Charset encoding(@Nullable String field) {
        String name = filled(field);
        try {
            return name == null ? null : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new BadRequestResponse("'" + name + "' is no known encoding. Some are windows-1252 and Shift_JIS.");
        }
    }
}
