package org.tidewatch.web.outcomes;

import static org.tidewatch.web.http.FormValues.filled;

import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.work.OutcomeRequest;
import org.tidewatch.web.data.Submissions;
import org.tidewatch.web.data.Uploads;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.FormValues;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Route;

/** Adding an outcome from an upload, which the queue reads. */
public record OutcomeUploadRoutes(Uploads uploads, Submissions submissions) implements Feature {
    record Form(
            String upload,
            String name,
            @Nullable Boolean replace,
            @Nullable String column,
            @Nullable String total,
            @Nullable String sheet,
            @Nullable Map<String, String> where,
            @Nullable String dateColumn,
            @Nullable String dateOrder,
            @Nullable String decimalMark,
            @Nullable String dated,
            @Nullable String encoding) {
        Form {
            name = name.strip();
            if (!name.matches("[^\\p{Cc}⟦⟧]{1,80}")) {
                throw new IllegalArgumentException("An outcome needs a name of one line, with at most 80 characters.");
            }
        }

        OutcomeRequest.Reading reading() {
            return new OutcomeRequest.Reading(
                    filled(column),
                    filled(total),
                    filled(sheet),
                    Objects.requireNonNullElse(where, Map.of()),
                    filled(dateColumn),
                    filled(dateOrder),
                    filled(decimalMark),
                    filled(dated),
                    FormValues.encoding(encoding));
        }
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.post(OutcomeRoutes.PATH, Role.ANALYST, this::add));
    }

    private void add(Context context) {
        Form form = JsonBody.read(context, Form.class);
        boolean replace = Objects.requireNonNullElse(form.replace(), false);
        var request = new OutcomeRequest(
                form.name(),
                replace,
                uploads.file(context, form.upload()),
                form.reading(),
                Caller.of(context).name());
        submissions.submit(context, request, replace ? "outcome.replace" : "outcome.add");
    }
}
