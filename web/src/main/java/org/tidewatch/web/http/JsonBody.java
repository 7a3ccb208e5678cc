package org.tidewatch.web.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Reads a request's JSON body, or refuses it with a 4xx that names the cause and the field. */
public final class JsonBody {
    public static final int USUAL_LIMIT = 64 * 1024;

    private JsonBody() {}

    /**
     * Every component of the record is required unless it is {@code @Nullable}, and no other field is allowed. The
     * message of an exception from its constructor becomes that of the 400.
     */
    public static <T extends Record> T read(Context context, Class<T> type) {
        return read(context, type, USUAL_LIMIT);
    }

    public static <T extends Record> T read(Context context, Class<T> type, int mostBytes) {
        JsonNode body = tree(context, mostBytes);
        if (holdsNul(body)) {
            throw new BadRequestResponse("The body holds the character U+0000, which cannot be stored.");
        }
        return bind(body, type);
    }

    public static <T extends Record> T bind(JsonNode body, Class<T> type) {
        try {
            return ApiJson.MAPPER.treeToValue(body, type);
        } catch (JsonProcessingException e) {
            throw new BadRequestResponse(e instanceof JsonMappingException misfit ? explain(misfit) : e.getMessage());
        }
    }

    /** The body as a JSON object of any shape. */
    public static JsonNode tree(Context context, int mostBytes) {
        return parse(bytes(context, mostBytes));
    }

    public static byte[] bytes(Context context, int mostBytes) {
        return bytes(context, new byte[0], mostBytes);
    }

    /** The whole body, of which {@code start} has been read already. */
    public static byte[] bytes(Context context, byte[] start, int mostBytes) {
        byte[] bytes = ArrayUtils.addAll(start, next(context, mostBytes + 1 - start.length));
        if (bytes.length > mostBytes) {
            throw new ContentTooLargeResponse("The body is larger than the limit of " + mostBytes + " bytes.");
        }
        return bytes;
    }

    /** So many bytes of the body, or fewer at its end. */
    public static byte[] next(Context context, int count) {
        try {
            return context.req().getInputStream().readNBytes(count);
        } catch (IOException e) {
            throw new BadRequestResponse("The body did not arrive whole: " + e.getMessage());
        }
    }

    public static JsonNode parse(byte[] bytes) {
        try {
            JsonNode body = ApiJson.MAPPER.readTree(bytes);
            if (!body.isObject()) {
                throw new BadRequestResponse("The body must be a JSON object.");
            }
            return body;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line %s, column %s".formatted(at.getLineNr(), at.getColumnNr());
            // What follows these marks is about the parser's own settings.
            String cause =
                    e.getOriginalMessage().split(" \\((start marker|for \\w+ starting|bound as)|: enable |, from `")[0];
            throw new BadRequestResponse("The body is not valid JSON" + place + ": " + cause + ".");
        } catch (IOException e) {
            throw new BadRequestResponse("The body is not UTF-8: " + e.getMessage());
        }
    }

    private static boolean holdsNul(JsonNode node) {
        return node.isTextual()
                ? node.textValue().contains("\0")
                : node.valueStream().anyMatch(JsonBody::holdsNul)
                        || node.propertyStream()
                                .anyMatch(field -> field.getKey().contains("\0"));
    }

    private static String explain(JsonMappingException misfit) {
        String field = misfit.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(joining())
                .replaceFirst("^\\.", "");
        if (misfit instanceof UnrecognizedPropertyException unknown) {
            return "Unknown field '%s'. Use: %s."
                    .formatted(
                            field,
                            Objects.requireNonNullElse(unknown.getKnownPropertyIds(), Set.of()).stream()
                                    .map(String::valueOf)
                                    .sorted()
                                    .collect(joining(", ")));
        }
        if (misfit instanceof InvalidNullException) {
            return "'" + field + "' is required.";
        }
        if (misfit instanceof ValueInstantiationException && misfit.getCause() != null) {
            return String.valueOf(misfit.getCause().getMessage());
        }
        Class<?> wanted = misfit instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
        return "'" + field + "' must be " + describe(wanted) + ".";
    }

    private static String describe(@Nullable Class<?> type) {
        if (type == null) {
            return "within its range";
        }
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                    .collect(joining(", ", "one of: ", ""));
        }
        if (type == LocalDate.class) {
            return "a date such as 2021-01-06";
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "a list";
        }
        return switch (type.getSimpleName()) {
            case "String" -> "text";
            case "int", "long", "Integer", "Long" -> "a whole number";
            case "float", "double", "Float", "Double" -> "a number";
            case "boolean", "Boolean" -> "true or false";
            case "Instant", "OffsetDateTime" -> "a time such as 2021-01-06T12:00:00Z";
            default -> "an object";
        };
    }
}
