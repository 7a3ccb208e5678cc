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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tidewatch.core.access.OidcSettings;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.AccessStore;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/**
 * Signing in with OpenID Connect. A sign-in that is under way lives in a cookie, which ties it to one browser
 * and lets any of several servers finish it.
 */
public final class SignInRoutes implements Feature {
    static final String SIGN_IN = "/auth/sign-in";

    static final String CALLBACK = "/auth/callback";

    /** The purpose of a cookie that marks a browser whose last user signed out or was refused. */
    static final String ASK_AGAIN = "-ask-again";

    private static final Set<String> OTHER_SITES = Set.of("cross-site", "same-site");
    private static final Pattern VIEW = Pattern.compile("\\?[!-~]{1,1000}");
    /** The nonce, the PKCE verifier, and the view in hex. */
    private static final Pattern ATTEMPT = Pattern.compile("([\\w-]{43})\\.([\\w-]{43})\\.((?:[2-7][0-9a-f])*+)");

    private final AccessStore store;
    private final Access access;
    private final OidcSettings settings;
    private final Provider provider;

    public SignInRoutes(AccessStore store, Access access, Provider provider) {
        this.store = store;
        this.access = access;
        this.settings = provider.settings();
        this.provider = provider;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.openToAnyone(SIGN_IN, this::begin), Route.openToAnyone(CALLBACK, this::finish));
    }

    private void begin(Context context) {
        // The provider may ask nothing, so another site's link or script would sign someone in with no click on ours.
        if (OTHER_SITES.contains(String.valueOf(context.header("Sec-Fetch-Site")))) {
            context.redirect("/", HttpStatus.SEE_OTHER);
            return;
        }
        var state = new State();
        var nonce = new Nonce();
        var verifier = new CodeVerifier();
        String view = Objects.requireNonNullElse(context.queryParam("view"), "");
        String keptView = VIEW.matcher(view).matches() ? HexFormat.of().formatHex(view.getBytes(UTF_8)) : "";
        boolean askAgain = access.site().cookie(context, ASK_AGAIN) != null;
        URI page = provider.signInPage(callback(context), state, nonce, verifier, askAgain);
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
        // A sign-out comes back here too, so that the provider need know only one address.
        if (Stream.of("state", "code", "error").noneMatch(context.queryParamMap()::containsKey)) {
            context.redirect("/", HttpStatus.SEE_OTHER);
            return;
        }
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

    private void startSession(Context context, Provider.Person person) {
        Claims claims = person.claims();
        String name = claims.name(settings.nameClaim());
        Optional<Role> role = settings.roleOf(claims.values(settings.roleClaims()));
        if (role.isEmpty()) {
            String cause = NoRole.explain(claims, settings.roleClaims());
            store.audit().add(name, null, "session.refuse", cause);
            access.site().setLastingCookie(context, ASK_AGAIN, "yes");
            throw new ForbiddenResponse(name + " has no role in Tidewatch. Ask whoever runs it for access. " + cause);
        }
        store.audit().add(name, role.get(), "session.start", "");
        access.keep(context, store.sessions().start(name, role.get(), settings.session(), person.idToken()));
        access.site().clearCookie(context, ASK_AGAIN);
    }

    private URI callback(Context context) {
        return URI.create(access.site().origin(context) + CALLBACK);
    }
}
