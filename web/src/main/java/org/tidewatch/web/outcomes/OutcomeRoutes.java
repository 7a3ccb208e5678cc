package org.tidewatch.web.outcomes;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.outcomes.Outcomes;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Reading and deleting outcomes, and relating one to a signal. Outcomes belong to the team, so any analyst may delete any. */
public record OutcomeRoutes(Outcomes outcomes, SeriesStore store, Audit audit) implements Feature {
    static final String PATH = "/api/v1/outcomes";

    /** {@code base}: by which values are weighted when they are pooled. */
    record Period(LocalDate firstDay, LocalDate lastDay, double value, double base) {}

    record Whole(@JsonUnwrapped Outcomes.About about, List<Period> values) {}

    @Override
    public List<Route> routes() {
        var association = new AssociationEndpoint(store);
        return List.of(
                Route.get(PATH, Role.VIEWER, context -> context.json(Map.of("outcomes", outcomes.list()))),
                Route.get(PATH + "/{id}", Role.VIEWER, this::show),
                Route.get(
                        PATH + "/{id}/association",
                        Role.ANALYST,
                        context -> association.answer(context, named(context).series())),
                Route.delete(PATH + "/{id}", Role.ANALYST, this::delete));
    }

    private void show(Context context) {
        Outcomes.Stored stored = named(context);
        context.json(new Whole(
                stored.about(),
                stored.series().values().stream()
                        .map(value -> new Period(
                                value.first(),
                                value.last(),
                                value.ratio().value(),
                                value.ratio().base()))
                        .toList()));
    }

    private void delete(Context context) {
        Outcomes.About about = named(context).about();
        audit.record(context, "outcome.delete", about.name());
        outcomes.delete(about.id());
        context.status(HttpStatus.NO_CONTENT);
    }

    private Outcomes.Stored named(Context context) {
        String id = context.pathParam("id");
        return Optional.of(id)
                .filter(given -> given.matches("\\d{1,18}"))
                .flatMap(given -> outcomes.find(Long.parseLong(given)))
                .orElseThrow(() -> new NotFoundResponse("There is no outcome '" + id + "'. It may have been deleted."));
    }
}
