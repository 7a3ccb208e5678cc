package org.tidewatch.runtime.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/** A manifest as people and other programs read it. */
public final class ManifestJson {
    /** Room for a few hundred thousand inputs; an archive that is named by mistake is not loaded. */
    private static final int MAX_MEGABYTES = 64;

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build()
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    private ManifestJson() {}

    public static String write(Manifest manifest) {
        try {
            return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(manifest) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Manifest read(Path file) {
        try {
            if (Files.size(file) > (long) MAX_MEGABYTES << 20) {
                throw new TidewatchException(file + " is not a manifest: it is larger than " + MAX_MEGABYTES + " MB.");
            }
            return read(file.toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new TidewatchException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    public static Manifest parse(String json) {
        return read("The stored manifest", json.getBytes(UTF_8));
    }

    static String sha256Of(ReplaySettings settings) {
        try {
            return HexFormat.of().formatHex(Digests.sha256().digest(MAPPER.writeValueAsBytes(settings)));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Manifest read(String source, byte[] json) {
        JsonNode tree = treeOf(source, json);
        int format = tree.path("format").asInt();
        if (format < 1 || format > Manifest.FORMAT) {
            throw new TidewatchException("%s has format %s, from Tidewatch %s. This version reads up to format %s."
                    .formatted(
                            source, tree.path("format"), tree.path("tidewatch").asText(), Manifest.FORMAT));
        }
        try {
            return MAPPER.treeToValue(tree, Manifest.class);
        } catch (UnrecognizedPropertyException e) {
            throw new TidewatchException(
                    source + " has a field that this Tidewatch does not know: " + e.getPropertyName(), e);
        } catch (JsonProcessingException e) {
            String cause =
                    e.getCause() == null ? e.getOriginalMessage() : e.getCause().getMessage();
            throw new TidewatchException(source + " is damaged: " + cause, e);
        }
    }

    private static JsonNode treeOf(String source, byte[] json) {
        String refusal = source + " is not a manifest, such as a replay writes with " + new Setting("manifest") + ".";
        try {
            JsonNode tree = MAPPER.readTree(json);
            if (!tree.has("format") || !tree.has("tidewatch")) {
                throw new TidewatchException(refusal);
            }
            return tree;
        } catch (IOException e) {
            throw new TidewatchException(refusal + " It is not valid JSON.", e);
        }
    }
}
