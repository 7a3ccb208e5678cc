package org.tidewatch.sink.access;

import org.tidewatch.core.Digests;
import org.tidewatch.core.settings.Secret;

/** The secrets of API tokens and sessions. Only their hashes are stored. */
final class Credentials {

    private Credentials() {}

    static String generate(String prefix) {
        return prefix + Secret.random().value();
    }

    static byte[] hash(String secret) {
        return Digests.sha256(secret);
    }
}
