package org.tidewatch.scorer.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.tidewatch.core.TidewatchException;

/** JSON from a model's file, whose fields are either there with the right type or a failure that names them. */
public record JsonObject(JsonNode node, Function<String, TidewatchException> problem) {
    /** Enough for a vocabulary of a million. A tree takes many times the memory of its text. */
    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxTokenCount(2_000_000).build();

    /** Python writes NaN and Infinity into configurations. */
    private static final ObjectMapper MAPPER = JsonMapper.builder(
                    JsonFactory.builder().streamReadConstraints(LIMITS).build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    public static JsonObject parse(byte[] bytes, Function<String, TidewatchException> problem) {
        return parse(MAPPER.reader(), bytes, problem);
    }

    /** For what people edit: also refuses a field that is given twice, and anything after the object. */
    public static JsonObject parseStrictly(byte[] bytes, Function<String, TidewatchException> problem) {
        ObjectReader strict = MAPPER.reader()
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        return parse(strict, bytes, problem);
    }

    private static JsonObject parse(ObjectReader reader, byte[] bytes, Function<String, TidewatchException> problem) {
        try {
            JsonNode node = reader.readTree(bytes);
            if (!node.isObject()) {
                throw problem.apply("is empty or holds no JSON object");
            }
            return new JsonObject(node, problem);
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            JsonLocation place = e instanceof JsonProcessingException json ? json.getLocation() : null;
            throw problem.apply(
                    "holds broken JSON: " + reason + (place == null ? "" : ", on line " + place.getLineNr()));
        }
    }

    public boolean has(String field) {
        return node.hasNonNull(field);
    }

    public List<String> fields() {
        return node.propertyStream().map(Map.Entry::getKey).toList();
    }

    public String text(String field, String otherwise) {
        return has(field) ? text(field) : otherwise;
    }

    public boolean flag(String field, boolean otherwise) {
        return has(field) ? require(field, JsonNode::isBoolean, "true or false").booleanValue() : otherwise;
    }

    public int index(String field) {
        return require(field, value -> value.isInt() && value.intValue() >= 0, "an integer, 0 or more")
                .intValue();
    }

    public List<Long> longs(String field) {
        return list(field, value -> value.isInt() || value.isLong(), "integers", JsonNode::longValue);
    }

    public JsonObject object(String field) {
        return new JsonObject(require(field, JsonNode::isObject, "an object"), problem);
    }

    public String text(String field) {
        return require(field, JsonNode::isTextual, "a string").textValue();
    }

    public float number(String field) {
        return require(field, JsonNode::isNumber, "a number").floatValue();
    }

    public int positive(String field) {
        return require(field, value -> value.isInt() && value.intValue() > 0, "a positive integer")
                .intValue();
    }

    public List<JsonObject> objects(String field) {
        return list(field, JsonNode::isObject, "objects", value -> new JsonObject(value, problem));
    }

    public List<String> texts(String field) {
        return list(field, JsonNode::isTextual, "strings", JsonNode::textValue);
    }

    public List<Float> numbers(String field) {
        return list(field, JsonNode::isNumber, "numbers", JsonNode::floatValue);
    }

    public List<List<Float>> rows(String field) {
        return list(
                field,
                row -> row.isArray() && row.valueStream().allMatch(JsonNode::isNumber),
                "lists of numbers",
                row -> row.valueStream().map(JsonNode::floatValue).toList());
    }

    /** For what people edit, where a misspelt field must not pass for an absent one. */
    public void allowOnly(String... known) {
        for (String field : fields()) {
            if (!List.of(known).contains(field)) {
                throw problem.apply("has \"%s\" where the fields are %s".formatted(field, String.join(", ", known)));
            }
        }
    }

    public List<Integer> integers(String field) {
        return list(field, JsonNode::isInt, "integers", JsonNode::intValue);
    }

    private <T> List<T> list(String field, Predicate<JsonNode> valid, String kind, Function<JsonNode, T> convert) {
        return require(field, value -> value.isArray() && value.valueStream().allMatch(valid), "a list of " + kind)
                .valueStream()
                .map(convert)
                .toList();
    }

    private JsonNode require(String field, Predicate<JsonNode> valid, String kind) {
        JsonNode value = node.path(field);
        if (!valid.test(value)) {
            throw problem.apply("needs \"%s\" as %s".formatted(field, kind));
        }
        return value;
    }
}
