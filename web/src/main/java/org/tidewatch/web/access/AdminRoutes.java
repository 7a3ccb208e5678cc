package org.tidewatch.web.access;

import static org.tidewatch.core.access.Role.ADMIN;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.TokenRequest;
import org.tidewatch.sink.AccessStore;
import org.tidewatch.sink.access.AuditLog;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** API tokens, the people who are signed in, and the audit log. */
public record AdminRoutes(AccessStore store) implements Feature {
    private static final int PAGE = 100;

    /** {@code older} is the value of {@code before} that gives the next page, if there is one. */
    record AuditPage(List<AuditLog.Entry> entries, @Nullable Long older) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/tokens", ADMIN, this::listTokens),
                Route.post("/api/v1/tokens", ADMIN, this::createToken),
                Route.delete("/api/v1/tokens/{name}", ADMIN, this::revokeToken),
                Route.get("/api/v1/sessions", ADMIN, this::listSessions),
                Route.delete("/api/v1/sessions", ADMIN, this::endSessions),
                Route.get("/api/v1/audit", ADMIN, this::readAudit));
    }

    private void listTokens(Context context) {
        context.json(Map.of("tokens", store.apiTokens().list()));
    }

    private void createToken(Context context) {
        TokenRequest request = JsonBody.read(context, TokenRequest.class);
        String secret = store.apiTokens()
                .create(request, Caller.of(context).name())
                .orElseThrow(() -> new ConflictResponse(request.nameIsTaken()));
        context.status(HttpStatus.CREATED).json(Map.of("token", secret));
    }

    private void revokeToken(Context context) {
        String name = context.pathParam("name");
        if (!store.apiTokens().revoke(name, Caller.of(context).name())) {
            throw new NotFoundResponse("There is no token named '" + name + "'.");
        }
        context.status(HttpStatus.NO_CONTENT);
    }

    private void listSessions(Context context) {
        context.json(Map.of("sessions", store.sessions().list()));
    }

    private void endSessions(Context context) {
        String name = new Parameters(context, "name")
                .single("name")
                .orElseThrow(() -> new BadRequestResponse("'name' is required: whom to sign out."));
        if (!store.sessions().endAllOf(name)) {
            throw new NotFoundResponse("'" + name + "' is not signed in.");
        }
        new Audit(store.audit()).record(context, "session.revoke", name);
        context.status(HttpStatus.NO_CONTENT);
    }

    private void readAudit(Context context) {
        var parameters = new Parameters(context, "before", "search");
        String before = parameters.single("before").orElse("9".repeat(18));
        if (!before.matches("\\d{1,18}")) {
            throw new BadRequestResponse("'before' must be an entry's id, not '" + before + "'.");
        }
        List<AuditLog.Entry> entries = store.audit()
                .before(Long.parseLong(before), parameters.single("search").orElse(""), PAGE + 1);
        context.json(
                entries.size() > PAGE
                        ? new AuditPage(
                                entries.subList(0, PAGE), entries.get(PAGE - 1).id())
                        : new AuditPage(entries, null));
    }
}
