package org.tidewatch.web.data;

import io.javalin.http.Context;
import java.time.Duration;
import java.util.List;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.ReplayRequest;
import org.tidewatch.sink.categories.Categories;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;

/** Looking at uploaded archives, and counting them. */
public record ReplayRoutes(
        DataSets dataSets, Categories categories, Uploads uploads, Submissions submissions, ReplayDefaults defaults)
        implements Feature {
    /** Someone waits for it after each correction. */
    private static final Duration INSPECTION = Duration.ofSeconds(5);

    @Override
    public List<Route> routes() {
        return List.of(
                Route.post("/api/v1/inspections", Role.ANALYST, this::inspect),
                Route.post("/api/v1/replays", Role.ANALYST, this::replay));
    }

    private void inspect(Context context) {
        ReplayForm form = ReplayForm.of(context);
        var request = new InspectionRequest(
                uploads.files(context, form.uploads()),
                form.choices(defaults.places()),
                form.scoringFrom(defaults.scoring(), categories),
                INSPECTION);
        submissions.submit(context, request, "upload.inspect");
    }

    private void replay(Context context) {
        ReplayForm form = ReplayForm.of(context);
        submissions.submitOnce(context, form, "dataset.replay", () -> {
            String name = form.name() == null ? null : DataSetNames.accepted(form.name());
            // The replay would refuse it too, but would use up the uploads.
            if (name != null && dataSets.findByName(name).isPresent()) {
                throw DataSetNames.taken(name);
            }
            return new ReplayRequest(
                    name,
                    uploads.files(context, form.uploads()),
                    form.choices(defaults.places()),
                    form.scoringFrom(defaults.scoring(), categories),
                    null,
                    form.daysOfSample(),
                    true,
                    false,
                    List.of());
        });
    }
}
