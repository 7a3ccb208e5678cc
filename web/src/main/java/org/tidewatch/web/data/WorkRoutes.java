package org.tidewatch.web.data;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.javalin.http.ConflictResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.web.http.ApiJson;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.FieldNames;
import org.tidewatch.web.http.Route;

/** Following and cancelling work of any kind. Each kind has its own route that asks for it. */
public record WorkRoutes(WorkQueue queue, Audit audit) implements Feature {
    private static final String PATH = "/api/v1/work";

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get(PATH, Role.ANALYST, this::list),
                Route.get(PATH + "/{id}", Role.ANALYST, this::show),
                Route.get(PATH + "/{id}/result", Role.ANALYST, this::result),
                Route.post(PATH + "/{id}/cancel", Role.ANALYST, this::cancel));
    }

    private void list(Context context) {
        Caller caller = Caller.of(context);
        context.json(Map.of(
                "work",
                queue.list().stream().map(work -> WorkView.of(work, caller)).toList()));
    }

    private void show(Context context) {
        context.json(WorkView.of(named(context), Caller.of(context)));
    }

    private void result(Context context) throws JsonProcessingException {
        Object result = queue.result(inChargeOf(context).id())
                .orElseThrow(() -> new ConflictResponse("Only work that is done has a result."));
        // A label has no character that JSON escapes.
        context.contentType(ContentType.JSON + "; charset=utf-8")
                .result(FieldNames.in(ApiJson.MAPPER.writeValueAsString(result)));
    }

    private void cancel(Context context) {
        Work work = inChargeOf(context);
        if (!work.state().hasEnded()) {
            audit.record(context, "work.cancel", work.title());
            queue.cancel(work.id());
        }
        show(context);
    }

    private Work inChargeOf(Context context) {
        Work work = named(context);
        if (!WorkView.isInCharge(work, Caller.of(context))) {
            throw new ForbiddenResponse("Only " + work.requestedBy() + ", who asked for this work, or an admin may.");
        }
        return work;
    }

    private Work named(Context context) {
        return Optional.of(context.pathParam("id"))
                .filter(id -> id.matches("[0-9]{1,18}"))
                .flatMap(id -> queue.find(Long.parseLong(id)))
                .orElseThrow(() -> new NotFoundResponse(
                        "There is no such work. It is forgotten a week after its end. " + Uploads.ONE_SERVER));
    }
}
