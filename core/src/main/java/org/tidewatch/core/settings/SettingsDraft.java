package org.tidewatch.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.TidewatchException;

/** A settings file that is being put together. Its secrets go into private files, in a folder beside it. */
final class SettingsDraft {
    private final Path file;
    private final Path secretsFolder;
    private final Map<String, String> environment;
    private final StringBuilder text = new StringBuilder();
    private final Map<String, Secret> secrets = new HashMap<>();

    SettingsDraft(Path file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
        secretsFolder = file.resolveSibling(file.getFileName().toString().replaceFirst("\\.ya?ml$", "") + ".secrets");
    }

    /** Adds lines of YAML, with each {@code %s} replaced by a value that is already written as YAML. */
    @SuppressWarnings("AnnotateFormatMethod")
    void add(String lines, Object... values) {
        text.append(String.format(lines, values)).append('\n');
    }

    /** Returns the reference to a secret that was typed or, for an empty one, to the variable. */
    String reference(String name, Secret secret, String variable) {
        if (secret.value().isEmpty()) {
            return "{env: " + variable + "}";
        }
        secrets.put(name, secret);
        return referenceTo(name);
    }

    /** Returns the reference to a new random secret. One from an earlier file is kept, as others may already know it. */
    String generated(String name, String prefix) {
        if (!Files.exists(pathOf(name))) {
            secrets.put(name, new Secret(prefix + Secret.random().value()));
        }
        return referenceTo(name);
    }

    Path pathOf(String secret) {
        return secretsFolder.resolve(secret);
    }

    String variable(String name) {
        return environment.getOrDefault(name, "").strip();
    }

    /** The file gets its name only once it has been read back with no problem. */
    Settings save() {
        if (!secrets.isEmpty()) {
            AtomicFile.writePrivately(pathOf(".gitignore"), "*\n".getBytes(UTF_8));
        }
        secrets.forEach(
                (name, secret) -> AtomicFile.writePrivately(pathOf(name), (secret.value() + "\n").getBytes(UTF_8)));
        try {
            AtomicFile.write(file, file.resolveSibling(file.getFileName() + ".draft"), draft -> {
                var unused = SettingsFile.load(Files.writeString(draft, text), List.of(), environment);
            });
        } catch (IOException e) {
            throw new TidewatchException("Cannot write " + file + ": " + e, e);
        }
        return SettingsFile.load(file, List.of(), environment);
    }

    private String referenceTo(String name) {
        return "{file: " + YamlText.value(secretsFolder.getFileName() + "/" + name) + "}";
    }
}
