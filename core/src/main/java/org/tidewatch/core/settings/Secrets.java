package org.tidewatch.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;

/**
 * Follows references to secrets. No message repeats a secret, or text that may be one.
 *
 * @param needed false for a source that does not run, whose references are checked but not followed
 */
record Secrets(Map<String, String> environment, boolean needed) {
    private static final String FORMS = "write {env: NAME} or {file: PATH}, with a space after the colon";
    private static final int MAX_BYTES = 1 << 20;
    /** Anything else may be the secret itself, pasted where its name belongs. */
    private static final Pattern USUAL_NAME = Pattern.compile("[A-Z_]+[0-9]*(_[A-Z0-9]+)*+");

    /** A bearer token; an empty one stands in where there is a problem or no need. */
    Secret token(Value value, String usualName, int leastLength) {
        value.required("token: {env: " + usualName + "}");
        Optional<String> token = value.isAbsent() ? Optional.empty() : referencedBy(value);
        token.ifPresent(text -> {
            Optional<String> problem = problemWithToken(text);
            if (problem.isPresent()) {
                value.refuse(problem.get());
            } else if (text.length() < leastLength) {
                value.refuse("needs at least " + leastLength + " characters; make one with 'openssl rand -hex 32'");
            }
        });
        return new Secret(token.orElse(""));
    }

    /** The HTTP client would quote a token that it cannot put in a header. */
    static Optional<String> problemWithToken(String token) {
        return token.matches("[!-~]+")
                ? Optional.empty()
                : Optional.of(
                        "has spaces, line breaks or non-ASCII characters; give the token alone, without 'Bearer'");
    }

    /** An empty one stands in where it is absent or there is a problem. */
    Secret referenced(Value value) {
        return new Secret(value.isAbsent() ? "" : referencedBy(value).orElse(""));
    }

    Secret literalOrReferenced(Value value) {
        return new Secret((value.isMapping() ? referencedBy(value) : value.text()).orElse(""));
    }

    @Override
    public String toString() {
        return "(secrets)";
    }

    private Optional<String> referencedBy(Value value) {
        if (!value.isMapping()) {
            value.refuse("a secret does not belong in this file; " + FORMS);
            return Optional.empty();
        }
        Map<String, Value> entries = Section.entriesOf(value);
        Value variable = entries.get("env");
        Value reference = variable != null ? variable : entries.get("file");
        if (entries.size() != 1 || reference == null || reference.isAbsent()) {
            value.refuse(FORMS);
            return Optional.empty();
        }
        if (!needed) {
            return Optional.empty();
        }
        return variable != null
                ? reference.as(this::variableNamed)
                : reference.path().flatMap(file -> reference.as(unused -> contentOf(file)));
    }

    private String variableNamed(String name) {
        String secret = environment.getOrDefault(name, "").strip();
        if (secret.isEmpty()) {
            String shown = USUAL_NAME.matcher(name).matches() ? name : "of that name";
            throw new TidewatchException("the environment variable " + shown + " is not set, or is empty");
        }
        return secret;
    }

    private static String contentOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String secret = new String(in.readNBytes(MAX_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
            if (secret.isEmpty() || in.read() >= 0) {
                throw new TidewatchException(file + " is empty, or over 1 MB");
            }
            return secret;
        } catch (IOException e) {
            throw new TidewatchException(file + ": " + Document.causeOf(e), e);
        }
    }
}
