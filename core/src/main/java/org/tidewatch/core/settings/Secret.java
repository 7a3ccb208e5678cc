package org.tidewatch.core.settings;

import java.security.SecureRandom;
import java.util.HexFormat;

/** A credential, which never shows in a message or a log. */
public record Secret(String value) {
    /** 256 bits, in hex. */
    public static Secret random() {
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return new Secret(HexFormat.of().formatHex(bytes));
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
