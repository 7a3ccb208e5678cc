package org.tidewatch.web.access;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.AccessStore;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Takes a browser's credential away, and says where it can end its session at the provider. */
public record SignOutRoutes(
        AccessStore store, Site site, @Nullable Provider provider) implements Feature {
    @Override
    public List<Route> routes() {
        return List.of(Route.post("/auth/sign-out", Role.VIEWER, this::signOut));
    }

    private void signOut(Context context) {
        context.status(HttpStatus.NO_CONTENT);
        String secret = site.cookie(context, Access.COOKIE);
        if (secret == null) {
            return;
        }
        Optional<String> idToken = store.sessions().end(secret);
        site.clearCookie(context, Access.COOKIE);
        new Audit(store.audit()).record(context, "session.end", "");
        if (provider != null && Caller.of(context).via() == Caller.Via.SIGN_IN) {
            // For a provider that has no page to sign out, or that the browser does not reach.
            site.setLastingCookie(context, SignInRoutes.ASK_AGAIN, "yes");
            provider.signOutPage(idToken.orElse(null), URI.create(site.origin(context) + SignInRoutes.CALLBACK))
                    .ifPresent(page -> context.status(HttpStatus.OK).json(Map.of("next", page.toString())));
        }
    }
}
