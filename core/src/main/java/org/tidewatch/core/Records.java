package org.tidewatch.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import org.tidewatch.core.post.PackedPost;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.series.PackedSeries;
import org.tidewatch.core.series.SignalRow;

/**
 * The encoding of every Kafka record: a JSON object whose first field is its format. A replay's posts and rows are very
 * many and short-lived, so they are packed instead, after a byte that no JSON begins with.
 */
public final class Records {
    /** The first byte of a record that holds several others. */
    public static final byte BUNDLE = 3;

    private static final int FORMAT = 1;
    private static final byte[] OPENING = ("{\"format\":" + FORMAT + ",").getBytes(UTF_8);

    private static final String FOREIGN = "One of Tidewatch's Kafka topics holds a record that it did not write.";
    private static final byte PACKED_POST = 1;
    private static final byte PACKED_ROW = 2;
    private static final int USUAL_BYTES = 160;

    private Records() {}

    /** For a replay. Any value but a post or a row is written as usual. */
    public static byte[] pack(Object value) {
        if (value instanceof Post post) {
            var out = new PackedOutput(USUAL_BYTES + post.text().length());
            out.writeCount(PACKED_POST);
            PackedPost.write(post, out);
            return out.toBytes();
        }
        if (value instanceof SignalRow row) {
            var out = new PackedOutput(USUAL_BYTES);
            out.writeCount(PACKED_ROW);
            PackedSeries.writeRow(row, out);
            return out.toBytes();
        }
        return write(value);
    }

    /** The value must have a field. */
    public static byte[] write(Object value) {
        byte[] json = Json.write(value);
        byte[] record = Arrays.copyOf(OPENING, OPENING.length + json.length - 1);
        System.arraycopy(json, 1, record, OPENING.length, json.length - 1);
        return record;
    }

    public static <T> T read(byte[] record, Class<T> type) {
        if (record.length > 0 && (record[0] == PACKED_POST || record[0] == PACKED_ROW)) {
            return unpack(record, type);
        }
        if (Arrays.mismatch(record, OPENING) != OPENING.length) {
            int format = Json.read(record, JsonNode.class).path("format").asInt();
            Formats.requireKnown("A Kafka record", format, FORMAT);
            throw new TidewatchException(FOREIGN);
        }
        // Without the format the type comes first, which spares Jackson a buffer.
        byte[] json = Arrays.copyOfRange(record, OPENING.length - 1, record.length);
        json[0] = '{';
        return Json.read(json, type);
    }

    private static <T> T unpack(byte[] record, Class<T> type) {
        try {
            var in = new PackedInput(record);
            return type.cast(in.readCount() == PACKED_POST ? PackedPost.read(in) : PackedSeries.readRow(in));
        } catch (RuntimeException e) {
            throw new TidewatchException(FOREIGN, e);
        }
    }
}
