package org.tidewatch.ingest.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.time.Span;

/** The first line of a recorded file. */
@JsonPropertyOrder({"format", "version"})
record Header(String format, int version, String source, List<Span> covered) {
    static final int VERSION = 1;
    private static final String FORMAT = "tidewatch-recording";

    Header {
        Objects.requireNonNull(source);
        covered = Span.union(covered);
    }

    static Header of(String source) {
        return new Header(FORMAT, VERSION, source, List.of());
    }

    static boolean isOn(String line) {
        return line.startsWith("{\"format\":\"" + FORMAT + "\"");
    }

    static Header parse(String file, String line) {
        return readVersioned(file, line.getBytes(UTF_8), Header.class);
    }

    /** Looks at the version first, because a later one may have any other fields. */
    static <T> T readVersioned(String file, byte[] json, Class<T> type) {
        try {
            int version = Json.read(json, JsonNode.class).path("version").asInt();
            if (version > VERSION) {
                throw new TidewatchException(
                        "%s: the recording has format version %d, and this Tidewatch reads up to %d; upgrade it"
                                .formatted(file, version, VERSION));
            }
            return Json.read(json, type);
        } catch (UncheckedIOException e) {
            throw new TidewatchException(file + ": its first line is damaged; restore the file or remove it", e);
        }
    }

    Header alsoCovering(List<Span> spans) {
        return new Header(
                format,
                version,
                source,
                Stream.concat(covered.stream(), spans.stream()).toList());
    }

    String line() {
        return Json.text(this);
    }
}
