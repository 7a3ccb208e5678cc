package org.tidewatch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Replaces ids with keyed digests, which cannot be traced back without the installation's secret. Not thread-safe. */
public final class Pseudonyms {
    private static final String ALGORITHM = "HmacSHA256";
    /** 120 bits: two of a trillion ids collide with a chance below one in a trillion. */
    private static final int LENGTH = 15;

    private static final Pattern OF_USER = Pattern.compile("u[\\w-]{" + LENGTH * 4 / 3 + "}");

    private final Mac mac;

    public Pseudonyms(byte[] secret) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has " + ALGORITHM, e);
        }
    }

    public String ofPost(String identity) {
        return of('p', identity);
    }

    public String ofAuthor(String author) {
        return of('a', author);
    }

    /** For the study of users. It cannot be joined to {@link #ofAuthor}, under which posts are scored. */
    public String ofUser(String author) {
        return "u" + of('u', author.toLowerCase(Locale.ROOT));
    }

    /** Whether a text has the form of what {@link #ofUser} gives. */
    public static boolean isOfUser(String text) {
        return OF_USER.matcher(text).matches();
    }

    String ofLink(String address) {
        return of('l', address);
    }

    private String of(char kind, String id) {
        mac.update((byte) kind);
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(mac.doFinal(id.getBytes(UTF_8)), LENGTH));
    }
}
