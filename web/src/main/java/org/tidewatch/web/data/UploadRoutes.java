package org.tidewatch.web.data;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import org.tidewatch.core.access.Role;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** Sending a file for work to read, and taking it back. */
public record UploadRoutes(Uploads uploads, Audit audit) implements Feature {
    private static final String PATH = "/api/v1/uploads";

    record Limits(long mostBytes, int mostFiles) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get(
                        PATH,
                        Role.ANALYST,
                        context -> context.json(new Limits(Uploads.MOST_BYTES, Uploads.MOST_FILES))),
                Route.post(PATH, Role.ANALYST, this::add),
                Route.delete(PATH + "/{id}", Role.ANALYST, this::delete));
    }

    private void add(Context context) throws IOException {
        String name = new Parameters(context, "name")
                .single("name")
                .filter(given -> !given.isBlank() && given.matches("[^\\p{Cc}/\\\\]{1,255}"))
                .orElseThrow(() -> new BadRequestResponse(
                        "'name' must be the file's name, with no folder and at most 255 characters."));
        long bytes = context.req().getContentLengthLong();
        if (bytes < 0) {
            throw new HttpResponseException(HttpStatus.LENGTH_REQUIRED.getCode(), "An upload needs a Content-Length.");
        }
        if (bytes == 0) {
            throw new BadRequestResponse(name + " is empty.");
        }
        Upload upload = uploads.receive(
                name, bytes, Caller.of(context).name(), context.req().getInputStream());
        audit.record(context, "upload.add", name + ", " + bytes + " bytes");
        context.status(HttpStatus.CREATED).json(upload);
    }

    private void delete(Context context) {
        Upload upload = uploads.require(context, context.pathParam("id"));
        uploads.delete(upload);
        audit.record(context, "upload.delete", upload.name());
        context.status(HttpStatus.NO_CONTENT);
    }
}
