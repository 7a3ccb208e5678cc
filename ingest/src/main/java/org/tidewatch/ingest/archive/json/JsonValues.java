package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.DecodedText;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.mastodon.Activities;

/**
 * Parses a file's JSON values within the limits. Most of a platform's post is of no use here, so only the keys that
 * are wanted, at any depth, are built; the others are checked and passed over, which takes a fraction of the time.
 */
final class JsonValues {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_PREAMBLE = 100;
    private static final int MAX_NODES = 1_000_000;
    private static final String TOO_LARGE =
            "one JSON value is larger than 16 MB or 1 million parts, which is the limit";
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory PARSERS = JsonFactory.builder()
            // Python writes NaN for an empty cell, and some collectors leave tabs unescaped.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    /** Takes a file's values, each with the number of the line on which it begins. */
    interface Receiver {
        boolean wants(String key);

        void value(JsonNode value, long line);

        /** Whether the list under this key is to be given element by element. {@code before} is its object so far. */
        boolean isLongList(JsonNode before, String key);

        /** The page itself comes later, with an empty list. */
        void element(JsonNode element, JsonNode page, long line);
    }

    private final DecodedText text;
    private final Receiver receiver;
    private final KeyMemo<Boolean> wanted;
    private final Consumer<? super Reject> rejects;
    /** The lines before the parser's first. */
    private long linesBefore;

    private int nodes;
    private boolean invalidBytes;

    JsonValues(DecodedText text, Receiver receiver, Consumer<? super Reject> rejects) {
        this.text = text;
        this.receiver = receiver;
        this.wanted = new KeyMemo<>(receiver::wants);
        this.rejects = rejects;
    }

    void readLines() {
        new Lines(text).forEach(this::readLine, rejects);
    }

    private void readLine(String line, long number) {
        linesBefore = number - 1;
        JsonNode value;
        try (JsonParser parser = PARSERS.createParser(line)) {
            if (parser.nextToken() == null) {
                return;
            }
            value = whole(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "a second value");
            }
        } catch (IOException e) {
            rejects.accept(new Reject(text.name(), number, causeOf(e)));
            return;
        }
        give(value, number);
    }

    /** Gives the elements of an array one by one, so that it may have any length. A fault ends the file. */
    void readDocuments() {
        long line = 1;
        try (JsonParser parser = PARSERS.createParser(withoutPreamble())) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    line = parser.currentTokenLocation().getLineNr();
                    give(whole(parser), line);
                }
            }
        } catch (DecodedText.PartTooLong e) {
            rejects.accept(new Reject(text.name(), line, TOO_LARGE + "; the rest was not read", true));
        } catch (JacksonException e) {
            text.requireRightEncoding();
            long at = e.getLocation() == null ? line : e.getLocation().getLineNr();
            rejects.accept(new Reject(text.name(), at, causeOf(e) + "; the rest was not read", true));
        } catch (IOException e) {
            rejects.accept(Content.damage(text.name(), line, e));
        }
    }

    private Reader withoutPreamble() throws IOException {
        var reader = new BufferedReader(text);
        reader.mark(MAX_PREAMBLE);
        var start = new char[MAX_PREAMBLE];
        int length = IOUtils.read(reader, start);
        reader.reset();
        IOUtils.skipFully(reader, JsonSyntax.preambleLength(new String(start, 0, length)));
        return reader;
    }

    private void give(JsonNode value, long line) {
        if (invalidBytes) {
            rejects.accept(new Reject(text.name(), line, text.invalidCause()));
        } else {
            receiver.value(value, line);
        }
    }

    private void giveElements(JsonParser parser, JsonNode page) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            long line = linesBefore + parser.currentTokenLocation().getLineNr();
            JsonNode element = whole(parser);
            if (invalidBytes) {
                rejects.accept(new Reject(text.name(), line, text.invalidCause()));
            } else {
                receiver.element(element, page, line);
            }
        }
        invalidBytes = false;
    }

    private JsonNode whole(JsonParser parser) throws IOException {
        text.startPart();
        nodes = 0;
        invalidBytes = false;
        try {
            return value(parser, parser.currentToken());
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "a number out of range", e);
        }
    }

    private JsonNode value(JsonParser parser, JsonToken token) throws IOException {
        if (++nodes > MAX_NODES) {
            throw new StreamConstraintsException(TOO_LARGE);
        }
        return switch (token) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> {
                invalidBytes |= DecodedText.hasInvalidBytes(parser.getText());
                yield NODES.textNode(parser.getText());
            }
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? NODES.numberNode(parser.getBigIntegerValue())
                        : NODES.numberNode(parser.getLongValue());
            case VALUE_NUMBER_FLOAT ->
                parser.isNaN() ? NODES.nullNode() : DecimalNode.valueOf(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            default -> NODES.nullNode();
        };
    }

    private JsonNode object(JsonParser parser) throws IOException {
        ObjectNode object = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_ARRAY && receiver.isLongList(object, key)) {
                giveElements(parser, object);
                object.putArray(key);
            } else if (key.equals(Activities.BY_LANGUAGE) && token == JsonToken.START_OBJECT) {
                object.set(key, keysOf(parser));
            } else if (wanted.of(key)) {
                object.set(key, value(parser, token));
            } else {
                parser.skipChildren();
            }
        }
        return object;
    }

    private static JsonNode keysOf(JsonParser parser) throws IOException {
        ObjectNode object = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            object.putNull(key);
            parser.nextToken();
            parser.skipChildren();
        }
        return object;
    }

    private JsonNode array(JsonParser parser) throws IOException {
        ArrayNode array = NODES.arrayNode();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            array.add(value(parser, token));
        }
        return array;
    }

    /** The parser's own message would quote the post. */
    private static String causeOf(IOException fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault instanceof StreamConstraintsException) {
            return message.contains("nesting depth")
                    ? "the JSON nests more than " + MAX_DEPTH + " levels deep, which is the limit"
                    : message.startsWith(TOO_LARGE) ? TOO_LARGE : "a key or a number in the JSON is too long";
        } else if (fault instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "the JSON is cut short";
        }
        return fault instanceof JacksonException syntax && syntax.getLocation() != null
                ? "not valid JSON at character " + syntax.getLocation().getColumnNr() + " of the line"
                : "not valid JSON";
    }
}
