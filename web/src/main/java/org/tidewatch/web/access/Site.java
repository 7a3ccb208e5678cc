package org.tidewatch.web.access;

import io.javalin.http.Context;
import io.javalin.http.Header;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The server as browsers see it. Behind a proxy that comes from the settings, never from forwarded headers, which
 * anyone could send.
 */
public record Site(@Nullable URI url) {
    /** Browsers keep none for longer. */
    private static final Duration LONGEST_COOKIE = Duration.ofDays(400);

    /** Without a slash at the end. */
    public String origin(Context context) {
        return url != null ? url.toString() : "http://" + context.host();
    }

    /** Whether a browser says that one of our own pages made the request. */
    boolean madeRequest(Context context) {
        String site = context.header("Sec-Fetch-Site");
        return site != null ? site.equals("same-origin") : origin(context).equalsIgnoreCase(context.header("Origin"));
    }

    @Nullable
    String cookie(Context context, String purpose) {
        return context.cookie(cookieName(context, purpose));
    }

    void setCookie(Context context, String purpose, String value, String attributes) {
        context.res()
                .addHeader(
                        Header.SET_COOKIE,
                        "%s=%s; Path=/; HttpOnly; %s%s"
                                .formatted(
                                        cookieName(context, purpose), value, attributes, secure() ? "; Secure" : ""));
    }

    /** Outlives a restart of the browser. */
    void setLastingCookie(Context context, String purpose, String value) {
        setCookie(context, purpose, value, "SameSite=Strict; Max-Age=" + LONGEST_COOKIE.toSeconds());
    }

    void clearCookie(Context context, String purpose) {
        setCookie(context, purpose, "", "Max-Age=0");
    }

    /** Browsers share a host's cookies across its ports. The prefix keeps other hosts of a domain from setting ours. */
    private String cookieName(Context context, String purpose) {
        int port = url != null ? url.getPort() : context.req().getServerPort();
        return (secure() ? "__Host-" : "") + "tidewatch" + (port < 0 ? "" : "-" + port) + purpose;
    }

    private boolean secure() {
        return url != null && url.getScheme().equals("https");
    }
}
