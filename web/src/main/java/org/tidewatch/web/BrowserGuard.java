package org.tidewatch.web;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.web.access.Access;
import org.tidewatch.web.operations.HealthRoutes;

/** Keeps other sites that are open in the user's browser away from the data, and other hosts out of our pages. */
record BrowserGuard(WebSettings settings) {
    /** A site can point its own name at loopback, but not change the Host header. Any port, as tunnels change it. */
    private static final Pattern LOOPBACK =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private static final Set<String> NEED_NO_COOKIE =
            Set.of(HealthRoutes.ALIVE, HealthRoutes.READY, "/$discovery/rest", "/batch");

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types lit-html",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "no-referrer",
            "X-Content-Type-Options",
            "nosniff");

    void check(Context context) {
        HEADERS.forEach(context::header);
        String host = String.valueOf(context.header("Host"));
        if (!LOOPBACK.matcher(host).matches() && !isConfigured(host) && !isProgramOnTheNetwork(context)) {
            throw new ForbiddenResponse(
                    "The Host header must name 127.0.0.1, localhost, or the host of 'web.url' in the settings.");
        }
    }

    private boolean isConfigured(String host) {
        String name = settings.url() != null ? settings.url().getHost() : settings.address();
        return host.replaceFirst(":\\d+$", "").equalsIgnoreCase(name);
    }

    /** These use whatever name their network has for us. Another site has no token, and learns nothing from a probe. */
    private boolean isProgramOnTheNetwork(Context context) {
        return !settings.personal() && (Access.sentToken(context) != null || NEED_NO_COOKIE.contains(context.path()));
    }
}
