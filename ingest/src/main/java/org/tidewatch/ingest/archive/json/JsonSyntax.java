package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a file lays out its JSON values. */
public enum JsonSyntax {
    /** One value a line, so that a broken one costs only itself. */
    LINES("JSON lines"),
    /** Arrays, or objects of several lines, one after another. */
    DOCUMENTS("JSON");

    /** X's archives assign their JSON to a variable of JavaScript. */
    private static final Pattern PREAMBLE = Pattern.compile("\uFEFF?(?:(?:window\\.YTD|Grailbird)\\.[\\w.]++\\h*+=)?");

    private static final int LINES_TO_RECOGNISE = 5;
    private static final Pattern ARRAY = Pattern.compile("\\[\\s*+[{\\]\\[]");
    private static final Pattern OBJECT = Pattern.compile("\\{\\s*+(?:[\"'}]|$)");
    private static final Pattern WHOLE_OBJECT = Pattern.compile("\\{\\s*+\"[^\"]++\"\\s*+:.*}", Pattern.DOTALL);
    private static final JsonFactory STRICT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final String label;

    JsonSyntax(String label) {
        this.label = label;
    }

    /** Recognises JSON from the start of a file. */
    public static Optional<JsonSyntax> of(String head) {
        String start = head.substring(preambleLength(head)).strip();
        if (ARRAY.matcher(start).lookingAt()) {
            return Optional.of(DOCUMENTS);
        }
        List<String> lines = start.lines()
                .filter(line -> !line.isBlank())
                .limit(LINES_TO_RECOGNISE)
                .toList();
        if (OBJECT.matcher(start).lookingAt()) {
            return Optional.of(lines.size() > 1 && spansLines(start, lines.get(0)) ? DOCUMENTS : LINES);
        }
        // The first line is broken in a file that was split by size.
        return lines.stream()
                        .anyMatch(line -> WHOLE_OBJECT.matcher(line.strip()).matches())
                ? Optional.of(LINES)
                : Optional.empty();
    }

    /** How many characters come before the JSON itself. */
    static int preambleLength(String start) {
        Matcher preamble = PREAMBLE.matcher(start);
        return preamble.lookingAt() ? preamble.end() : 0;
    }

    String label() {
        return label;
    }

    /** Whether the first value goes on past its line, and does not merely break off there. */
    private static boolean spansLines(String start, String firstLine) {
        if (firstLine.strip().equals("{")) {
            return true;
        }
        try (JsonParser parser = STRICT.createParser(start)) {
            parser.nextToken();
            return parser.skipChildren().currentLocation().getLineNr() > 1;
        } catch (JsonEOFException e) {
            return e.getLocation().getLineNr() > 2;
        } catch (IOException e) {
            return false;
        }
    }
}
