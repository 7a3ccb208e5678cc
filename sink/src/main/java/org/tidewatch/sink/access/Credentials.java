package org.tidewatch.sink.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.HexFormat;
import org.tidewatch.core.Digests;

/** The secrets of API tokens and sessions. Only their hashes are stored. */
final class Credentials {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Credentials() {}

    static String generate(String prefix) {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return prefix + HexFormat.of().formatHex(bytes);
    }

    static byte[] hash(String secret) {
        return Digests.sha256().digest(secret.getBytes(UTF_8));
    }
}
