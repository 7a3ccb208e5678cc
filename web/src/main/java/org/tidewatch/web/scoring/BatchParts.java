package org.tidewatch.web.scoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.BadRequestResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MultiPart;
import org.jspecify.annotations.Nullable;

/** Google's batch format: whole HTTP requests, and then their responses, as the parts of {@code multipart/mixed}. */
final class BatchParts {
    private static final Pattern BLANK_LINE = Pattern.compile("\r?\n\r?\n");
    // These run before any key is checked, so they never backtrack far.
    private static final Pattern CONTENT_ID = Pattern.compile("(?im)^Content-ID: *+<?+([^>\\r\\n]{1,1000}+)");
    private static final Pattern CALL = Pattern.compile("POST [^\\s?]{0,200}/comments:analyze(?:\\?\\S*+)?\\s");
    private static final Pattern KEY = Pattern.compile("[?&]key=([^&\\s]*)");

    record Call(String id, @Nullable String key, String body) {}

    private final String boundary = "batch_" + UUID.randomUUID();
    private final StringBuilder answers = new StringBuilder();

    static List<Call> read(@Nullable String contentType, byte[] body) {
        String boundary = contentType == null ? null : MultiPart.extractBoundary(contentType);
        if (boundary == null) {
            throw new BadRequestResponse("A batch must be multipart/mixed, with a boundary.");
        }
        String[] parts = new String(body, UTF_8).split("(?m)^--" + Pattern.quote(boundary), -1);
        if (parts.length < 3 || !parts[parts.length - 1].startsWith("--")) {
            throw new BadRequestResponse("The batch has no part, or lacks its closing boundary.");
        }
        var calls = new ArrayList<Call>();
        for (int i = 1; i < parts.length - 1; i++) {
            String[] sections = BLANK_LINE.split(parts[i], 3);
            Matcher call = CALL.matcher(sections.length < 3 ? "" : sections[1] + "\n");
            if (!call.lookingAt()) {
                throw new BadRequestResponse("Part " + i + " of the batch is not a POST to comments:analyze.");
            }
            Matcher id = CONTENT_ID.matcher(sections[0].replaceAll("\r?\n(?=[ \t])", ""));
            calls.add(new Call(id.find() ? id.group(1) : String.valueOf(i), keyOf(call.group()), sections[2]));
        }
        return calls;
    }

    /** The key of the first call in the start of a batch. */
    static @Nullable String firstKeyIn(byte[] start) {
        Matcher call = CALL.matcher(new String(start, UTF_8));
        return call.find() ? keyOf(call.group()) : null;
    }

    private static @Nullable String keyOf(String requestLine) {
        Matcher key = KEY.matcher(requestLine);
        return key.find() ? key.group(1) : null;
    }

    void answer(Call call, int status, String json) {
        answers.append(String.join(
                "\r\n",
                "--" + boundary,
                "Content-Type: application/http",
                "Content-ID: <response-" + call.id() + ">",
                "",
                "HTTP/1.1 " + status + " " + HttpStatus.getMessage(status),
                "Content-Type: application/json; charset=UTF-8",
                "",
                json,
                ""));
    }

    String contentType() {
        return "multipart/mixed; boundary=" + boundary;
    }

    byte[] body() {
        return (answers + "--" + boundary + "--\r\n").getBytes(UTF_8);
    }
}
