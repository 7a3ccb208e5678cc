package org.tidewatch.core.http;

import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Says why a connection or a request failed, in words that an operator can act on. */
public final class NetworkErrors {
    private NetworkErrors() {}

    public static String of(Throwable error) {
        return causeOf(error, "");
    }

    public static String ofHttp(Throwable error) {
        return causeOf(error, ", or set https.proxyHost if this site needs a proxy");
    }

    public static String ofStatus(int status) {
        String meaning =
                switch (status) {
                    case 401 -> " (not authorised)";
                    case 402 -> " (payment required)";
                    case 403 -> " (forbidden)";
                    case 404 -> " (not found)";
                    case 407 -> " (the proxy wants a login)";
                    case 429 -> " (too many requests)";
                    default -> status / 100 == 3 ? " (a redirect, which is not followed)" : "";
                };
        return "HTTP " + status + meaning;
    }

    private static String causeOf(Throwable error, String proxyAdvice) {
        if (has(error, CertificateException.class)) {
            return "its TLS certificate is not trusted (" + detailOf(error)
                    + "); for a private certificate authority, set javax.net.ssl.trustStore";
        }
        if (has(error, SSLException.class)) {
            return "TLS failed (" + detailOf(error) + ")";
        }
        if (has(error, UnresolvedAddressException.class) || has(error, UnknownHostException.class)) {
            return "DNS does not know the name; check it" + proxyAdvice;
        }
        if (has(error, TimeoutException.class)
                || has(error, HttpTimeoutException.class)
                || has(error, SocketTimeoutException.class)) {
            return "no answer in time; check the firewall" + proxyAdvice;
        }
        return has(error, ConnectException.class)
                ? "the connection was refused, or there is no route"
                : "the connection failed (" + detailOf(error) + ")";
    }

    /** Leaves out what Java quotes of a malformed reply. */
    private static String detailOf(Throwable error) {
        Throwable root = ExceptionUtils.getRootCause(error);
        String message =
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        return StringUtils.abbreviate(StringUtils.substringBefore(message, '"').strip(), 160);
    }

    private static boolean has(Throwable error, Class<? extends Throwable> type) {
        return ExceptionUtils.indexOfType(error, type) >= 0;
    }
}
