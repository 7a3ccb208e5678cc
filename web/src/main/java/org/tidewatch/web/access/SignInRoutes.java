package org.tidewatch.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.Nonce;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HttpStatus;
import java.net.URI;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tidewatch.core.access.OidcSettings;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.AccessStore;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/**
 * Signing in and out with OpenID Connect. A sign-in that is under way lives in a cookie, which ties it to one browser
 * and lets any of several servers finish it.
 */
public final class SignInRoutes implements Feature {
    static final String SIGN_IN = "/auth/sign-in";

    private static final String CALLBACK = "/auth/callback";
    private static final Pattern VIEW = Pattern.compile("\\?[!-~]{1,1000}");
    /** The nonce, the PKCE verifier, and the view in hex. */
    private static final Pattern ATTEMPT = Pattern.compile("([\\w-]{43})\\.([\\w-]{43})\\.((?:[2-7][0-9a-f])*+)");

    private final AccessStore store;
    private final Access access;
    private final OidcSettings settings;
    private final Provider provider;

    public SignInRoutes(AccessStore store, Access access, OidcSettings settings) {
        this.store = store;
        this.access = access;
        this.settings = settings;
        this.provider = new Provider(settings);
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.openToAnyone(SIGN_IN, this::begin),
                Route.openToAnyone(CALLBACK, this::finish),
                Route.post("/auth/sign-out", Role.VIEWER, this::signOut));
    }

    private void begin(Context context) {
        var state = new State();
        var nonce = new Nonce();
        var verifier = new CodeVerifier();
        String view = Objects.requireNonNullElse(context.queryParam("view"), "");
        String keptView = VIEW.matcher(view).matches() ? HexFormat.of().formatHex(view.getBytes(UTF_8)) : "";
        URI page = provider.signInPage(callback(context), state, nonce, verifier);
        // Lax, or it would not come back from the provider's site. Named by state, so that tabs do not clash.
        access.site()
                .setCookie(
                        context,
                        "-" + state,
                        String.join(".", nonce.getValue(), verifier.getValue(), keptView),
                        "SameSite=Lax; Max-Age=600");
        context.redirect(page.toString(), HttpStatus.SEE_OTHER);
    }

    private void finish(Context context) {
        String purpose = "-" + context.queryParam("state");
        Matcher attempt =
                ATTEMPT.matcher(Objects.requireNonNullElse(access.site().cookie(context, purpose), ""));
        if (!attempt.matches()) {
            throw new BadRequestResponse("This sign-in was not begun in this browser, or took over ten minutes.");
        }
        access.site().clearCookie(context, purpose);
        String code = context.queryParam("code");
        if (code == null || code.isBlank()) {
            throw new ForbiddenResponse("The provider did not sign you in: "
                    + Objects.requireNonNullElse(
                            context.queryParam("error_description"), String.valueOf(context.queryParam("error"))));
        }
        startSession(
                context,
                provider.redeem(
                        code, callback(context), new Nonce(attempt.group(1)), new CodeVerifier(attempt.group(2))));
        String view = new String(HexFormat.of().parseHex(attempt.group(3)), UTF_8);
        context.redirect(VIEW.matcher(view).matches() ? "/" + view : "/", HttpStatus.SEE_OTHER);
    }

    private void startSession(Context context, Claims claims) {
        String name = claims.name(settings.nameClaim());
        Optional<Role> role = settings.roleOf(claims.values(settings.roleClaim()));
        store.audit().add(name, role.orElse(null), role.isPresent() ? "session.start" : "session.refuse", "");
        if (role.isEmpty()) {
            String cause = claims.has(settings.roleClaim())
                    ? "no value of the claim '%s' is in web.oidc.roles"
                    : "the provider sent no claim '%s'";
            throw new ForbiddenResponse(name + " has no role in Tidewatch: " + cause.formatted(settings.roleClaim())
                    + ". Ask whoever runs it for access.");
        }
        access.keep(context, store.sessions().start(name, role.get(), settings.session()));
    }

    private void signOut(Context context) {
        String secret = access.site().cookie(context, Access.COOKIE);
        if (secret != null) {
            store.sessions().end(secret);
            access.site().clearCookie(context, Access.COOKIE);
            new Audit(store.audit()).record(context, "session.end", "");
        }
        context.status(HttpStatus.NO_CONTENT);
    }

    private URI callback(Context context) {
        return URI.create(access.site().origin(context) + CALLBACK);
    }
}
