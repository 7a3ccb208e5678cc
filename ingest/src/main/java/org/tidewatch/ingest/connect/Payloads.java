package org.tidewatch.ingest.connect;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.time.DateTimeException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.time.Timestamps;

/** Reads the JSON of sources, with faults that name a field and never quote a value. */
public final class Payloads {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final int MAX_ID_LENGTH = 2048;

    private Payloads() {}

    public static JsonNode parse(String json) throws Unreadable {
        try {
            return MAPPER.readTree(json);
        } catch (JsonEOFException e) {
            throw new Unreadable("the JSON is cut short; each post must be one whole line");
        } catch (JacksonException e) {
            // The parser's own message would quote the post.
            String place = e.getLocation() == null
                    ? ""
                    : " at character " + e.getLocation().getColumnNr();
            throw new Unreadable("not valid JSON" + place);
        } catch (NumberFormatException e) {
            throw new Unreadable("a number is out of range");
        }
    }

    /** Gives a missing node for anything but JSON, such as a cursor that another kind of source saved. */
    public static JsonNode parseOrMissing(@Nullable String json) {
        try {
            return json == null ? MissingNode.getInstance() : parse(json);
        } catch (Unreadable e) {
            return MissingNode.getInstance();
        }
    }

    public static String string(JsonNode parent, String field) throws Unreadable {
        if (!parent.path(field).isTextual()) {
            throw new Unreadable("'" + field + "' is missing or not a string");
        }
        return parent.path(field).asText();
    }

    public static String id(JsonNode parent, String field) throws Unreadable {
        return id(string(parent, field), field);
    }

    public static String id(String value, String field) throws Unreadable {
        if (value.isBlank() || value.length() > MAX_ID_LENGTH) {
            throw new Unreadable("'" + field + "' is empty or longer than " + MAX_ID_LENGTH + " characters");
        }
        return value;
    }

    public static Instant time(JsonNode parent, String field) throws Unreadable {
        return time(string(parent, field), field);
    }

    public static Instant time(String value, String field) throws Unreadable {
        try {
            return Timestamps.absolute(value);
        } catch (DateTimeException e) {
            throw new Unreadable("'" + field + "' is not a time such as 2021-01-06T19:30:00Z");
        }
    }

    public static String postText(String text) throws Unreadable {
        if (text.length() > Texts.MAX_LENGTH) {
            throw new Unreadable("the text is longer than " + Texts.MAX_LENGTH + " characters");
        }
        return text;
    }

    /** A server's name for an error if it looks like one, since free text might echo a token or a post. */
    public static String errorName(JsonNode name) {
        return name.asText().matches("[A-Za-z][A-Za-z -]{0,39}") ? name.asText() : "an unnamed error";
    }
}
