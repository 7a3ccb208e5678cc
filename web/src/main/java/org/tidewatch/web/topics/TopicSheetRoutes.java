package org.tidewatch.web.topics;

import io.javalin.http.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.work.TopicSheetRequest;
import org.tidewatch.web.data.Submissions;
import org.tidewatch.web.data.Uploads;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.FormValues;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Route;

/** Translating another tool's topic sheet from an upload, which the queue reads. */
public record TopicSheetRoutes(Uploads uploads, Submissions submissions) implements Feature {
    record Form(String upload, @Nullable String encoding) {}

    @Override
    public List<Route> routes() {
        return List.of(Route.post("/api/v1/topics/sheet", Role.ANALYST, this::read));
    }

    private void read(Context context) {
        Form form = JsonBody.read(context, Form.class);
        var request = new TopicSheetRequest(uploads.file(context, form.upload()), FormValues.encoding(form.encoding()));
        submissions.submit(context, request, "topic.sheet");
    }
}
