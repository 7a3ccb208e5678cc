package org.tidewatch.scorer.custom;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tidewatch.core.Formats;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.files.JsonObject;

/** A {@link CustomSignal} as JSON, in the format that docs/formats.md describes. */
public final class SignalFile {
    private static final int FORMAT = 2;
    private static final int MOST_MEGABYTES = 8;
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** Wherever a signal is kept, as in a manifest, it has this one format. */
    static final class ToTree extends StdConverter<CustomSignal, JsonNode> {
        @Override
        public JsonNode convert(CustomSignal signal) {
            return treeOf(signal);
        }
    }

    static final class FromTree extends StdConverter<JsonNode, CustomSignal> {
        @Override
        public CustomSignal convert(JsonNode tree) {
            return parse(Json.write(tree), "the saved settings");
        }
    }

    private SignalFile() {}

    public static CustomSignal read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] json = in.readNBytes(MOST_MEGABYTES << 20);
            if (in.read() >= 0) {
                throw new TidewatchException(
                        "%s is no signal file: those have at most %d MB.".formatted(file, MOST_MEGABYTES));
            }
            return parse(json, file.toString());
        } catch (IOException e) {
            String reason = e instanceof NoSuchFileException ? "there is no such file" : e.toString();
            throw new TidewatchException("Cannot read the signal " + file + ": " + reason + ".", e);
        }
    }

    /** Messages call it by its place. */
    public static CustomSignal parse(byte[] json, String place) {
        try {
            return signalIn(JsonObject.parseStrictly(json, fault -> new TidewatchException("It " + fault + ".")));
        } catch (TidewatchException e) {
            // It quotes the file, which may come from anyone.
            String fault = String.valueOf(e.getMessage()).replaceAll("\\p{Cc}", " ");
            throw new TidewatchException("Cannot use the signal in " + place + ". " + fault, e);
        }
    }

    /** The file's whole text. The weights come last, so that what people edit is at the top. */
    public static String text(CustomSignal signal) {
        return treeOf(signal).toPrettyString() + "\n";
    }

    private static JsonNode treeOf(CustomSignal signal) {
        ObjectNode file = MAPPER.createObjectNode()
                .put("format", FORMAT)
                .put("name", signal.name())
                .put("description", signal.description())
                .put("output", signal.output().id());
        file.set("labels", MAPPER.valueToTree(signal.labels()));
        file.set("languages", MAPPER.valueToTree(signal.languages()));
        if (signal.query() != null) {
            file.put("query", signal.query());
        }
        file.set("origin", MAPPER.valueToTree(signal.origin()));
        ObjectNode method = file.putObject("method");
        if (signal.method() instanceof Method.Linear linear) {
            method.put("kind", Method.Linear.KIND);
            method.set("encoder", MAPPER.valueToTree(linear.encoder()));
            method.set("biases", MAPPER.valueToTree(linear.biases()));
            method.set("weights", MAPPER.valueToTree(linear.weights()));
        } else {
            method.setAll(MAPPER.<ObjectNode>valueToTree(signal.method()));
        }
        return file;
    }

    private static CustomSignal signalIn(JsonObject file) {
        Formats.requireKnown("It", file.positive("format"), FORMAT);
        file.allowOnly("format", "name", "description", "output", "labels", "languages", "query", "origin", "method");
        String output = file.text("output");
        return new CustomSignal(
                file.text("name"),
                file.text("description", ""),
                Arrays.stream(Output.values())
                        .filter(known -> known.id().equals(output))
                        .findFirst()
                        .orElseThrow(() -> file.problem().apply("needs \"output\" as sigmoid, softmax or plain")),
                file.objects("labels").stream().map(SignalFile::labelIn).toList(),
                file.texts("languages"),
                file.text("query", "").isBlank() ? null : file.text("query"),
                methodIn(file.object("method")),
                file.has("origin") ? originIn(file.object("origin")) : Origin.UNKNOWN);
    }

    private static Label labelIn(JsonObject label) {
        label.allowOnly("name", "threshold", "alerts", "shifts", "words");
        return new Label(
                label.text("name"),
                label.number("threshold"),
                label.flag("alerts", true),
                mapIn(label, "shifts", shifts -> shifts::number),
                label.has("words") ? label.texts("words") : List.of());
    }

    private static Method methodIn(JsonObject method) {
        if (!method.text("kind").equals(Method.Linear.KIND)) {
            method.allowOnly("kind", "model", "prompts", "options");
            return new Method.Asked(
                    method.text("kind"),
                    method.text("model"),
                    method.texts("prompts"),
                    mapIn(method, "options", options -> options::text));
        }
        method.allowOnly("kind", "encoder", "biases", "weights");
        JsonObject encoder = method.object("encoder");
        return new Method.Linear(
                new EncoderId(encoder.text("name"), encoder.text("checksum")),
                method.rows("weights"),
                method.numbers("biases"));
    }

    private static Origin originIn(JsonObject origin) {
        Map<String, List<String>> words = mapIn(origin, "words", lists -> lists::texts);
        return new Origin(origin.text("remake", ""), words, mapIn(origin, "details", details -> details::text));
    }

    private static <T> Map<String, T> mapIn(
            JsonObject parent, String field, Function<JsonObject, Function<String, T>> reader) {
        var values = new LinkedHashMap<String, T>();
        if (parent.has(field)) {
            JsonObject map = parent.object(field);
            map.fields().forEach(name -> values.put(name, reader.apply(map).apply(name)));
        }
        return values;
    }
}
