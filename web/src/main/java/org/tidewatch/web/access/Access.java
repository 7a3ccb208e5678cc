package org.tidewatch.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.sink.AccessStore;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** Decides whether a request may reach its route. */
public final class Access {
    public static final String PARAMETER = Parameters.TOKEN;

    /** The purpose of the cookie that holds a browser's credential. */
    static final String COOKIE = "";

    private static final String BEARER = "Bearer ";

    private final DataSets dataSets;
    private final Audit audit;
    private final WebSettings settings;
    private final Site site;
    private final Callers callers;

    public Access(AccessStore store, DataSets dataSets, WebSettings settings, String generatedToken) {
        this.dataSets = dataSets;
        this.audit = new Audit(store.audit());
        this.settings = settings;
        this.site = new Site(settings.url());
        this.callers = new Callers(store, settings, generatedToken);
    }

    public Site site() {
        return site;
    }

    /** The query string that opens a data set's dashboard. A token from the settings stays out of it, and of logs. */
    public String queryFor(String dataSetId) {
        return Stream.of(
                        Optional.of(dataSetId).filter(id -> !id.isEmpty()).map(id -> pair("dataset", id)),
                        callers.generatedToken().map(token -> pair(PARAMETER, token)))
                .flatMap(Optional::stream)
                .collect(joining("&"));
    }

    /** Moves a link's token into a cookie, and out of the address, where it would be copied and shared. */
    public void exchange(Context context) {
        if (!context.queryParamMap().containsKey(PARAMETER)) {
            return;
        }
        String token = context.queryParam(PARAMETER);
        if (token != null) {
            callers.holderOf(token).ifPresent(holder -> open(context, token, holder));
        }
        String rest = context.queryParamMap().entrySet().stream()
                .filter(parameter -> !parameter.getKey().equals(PARAMETER))
                .flatMap(parameter -> parameter.getValue().stream().map(value -> pair(parameter.getKey(), value)))
                .collect(joining("&"));
        context.header(Header.CACHE_CONTROL, "no-store");
        context.redirect(rest.isEmpty() ? "/" : "/?" + rest, HttpStatus.SEE_OTHER);
        context.skipRemainingHandlers();
    }

    /** Throws unless the request may use the route, and otherwise attaches its {@link Caller}, if it has one. */
    public void admit(Context context, Route route) {
        String sent = sentToken(context);
        // A wrong token is refused outright, or a program would take the demo for all there is. A cookie may only be
        // old.
        Optional<Caller> caller = sent != null
                ? Optional.of(require(sent))
                : Optional.ofNullable(site.cookie(context, COOKIE)).flatMap(callers::holderOf);
        caller.ifPresent(known -> known.attachTo(context));
        Role least = route.role();
        if (least == null) {
            return;
        }
        if (caller.isEmpty()) {
            if (!admitsGuest(context, route)) {
                throw new UnauthorizedResponse("This needs a credential. " + advice());
            }
        } else if (sent == null && route.writes() && !site.madeRequest(context)) {
            throw new ForbiddenResponse("A browser may make changes only from Tidewatch's own pages.");
        } else if (!caller.get().role().includes(least)) {
            audit.record(context, "access.refuse", route.toString());
            throw new ForbiddenResponse("This needs the role %s, and %s has the role %s."
                    .formatted(
                            least.id(), caller.get().name(), caller.get().role().id()));
        }
    }

    /** For an answer that goes on: whether the credential that its request was admitted with, if any, still holds. */
    public BooleanSupplier stillAdmits(Context context) {
        String sent = sentToken(context);
        String secret = sent != null ? sent : site.cookie(context, COOKIE);
        if (secret == null || Caller.find(context).isEmpty()) {
            return () -> true;
        }
        return () -> callers.holderOf(secret).isPresent();
    }

    /** Whoever holds the token, who is at least a viewer. */
    public Caller require(String token) {
        return callers.holderOf(token)
                .orElseThrow(() -> new UnauthorizedResponse("The token is wrong, expired or revoked. " + advice()));
    }

    /** One that the caller put in the request, as opposed to a cookie. Google's clients call it {@code key}. */
    public static @Nullable String sentToken(Context context) {
        String header = context.header(Header.AUTHORIZATION);
        if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return header.substring(BEARER.length()).strip();
        }
        String token = context.queryParam(PARAMETER);
        return token != null ? token : context.queryParam("key");
    }

    void keep(Context context, String secret) {
        site.setCookie(context, COOKIE, secret, "SameSite=Strict");
    }

    /** A viewer's token lasts in the browser, for a wall display. One that can see posts goes when the browser closes. */
    private void open(Context context, String token, Caller holder) {
        boolean apiToken = holder.via() == Caller.Via.API_TOKEN;
        boolean display = apiToken && holder.role() == Role.VIEWER;
        if (apiToken) {
            holder.attachTo(context);
            audit.record(context, display ? "display.open" : "token.open", "the dashboard, by link");
        }
        if (display) {
            site.setLastingCookie(context, COOKIE, token);
        } else {
            keep(context, token);
        }
    }

    /** A data set that does not exist is refused like one that does. */
    private boolean admitsGuest(Context context, Route route) {
        List<String> named = context.queryParams("dataset");
        return settings.personal()
                && switch (route.guests()) {
                    case NOTHING -> false;
                    case DEMO_IN_LISTING -> true;
                    case DEMO ->
                        named.size() == 1 && dataSets.idsOf(DataSet.Kind.DEMO).contains(named.get(0));
                };
    }

    private String advice() {
        if (callers.generatedToken().isPresent()) {
            return "Open the link that Tidewatch printed when it started, or send 'Authorization: Bearer TOKEN' with an"
                    + " API token or the one in the file dashboard.secret in the state folder.";
        }
        return (settings.oidc() != null ? "Sign in" : "Add token=TOKEN to the dashboard's address")
                + ", or send 'Authorization: Bearer TOKEN' with an API token.";
    }

    private static String pair(String name, String value) {
        return URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8);
    }
}
