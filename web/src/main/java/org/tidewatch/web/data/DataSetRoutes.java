package org.tidewatch.web.data;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.work.DeleteRequest;
import org.tidewatch.core.work.VerifyRequest;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** Renaming, verifying and deleting data sets. */
public record DataSetRoutes(DataSets dataSets, Uploads uploads, Submissions submissions, Audit audit)
        implements Feature {
    private static final String PATH = "/api/v1/datasets";

    record Renaming(String name, @Nullable JsonNode replaces) {}

    record Verification(List<String> uploads) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.put(PATH + "/name", Role.ANALYST, this::rename),
                Route.get(PATH + "/manifest", Role.ANALYST, this::manifest),
                Route.post(PATH + "/verify", Role.ANALYST, this::verify),
                Route.post(PATH + "/delete", Role.ANALYST, this::delete));
    }

    private void rename(Context context) {
        Renaming renaming = JsonBody.read(context, Renaming.class);
        DataSet dataSet = finishedReplay(context);
        String name = DataSetNames.accepted(renaming.name());
        boolean renamed = dataSets.rename(
                dataSet.id(),
                name,
                stored -> EditConflict.check(renaming.replaces(), stored, name, "Its name is now “" + stored + "”."));
        if (!renamed) {
            throw DataSetNames.taken(name);
        }
        audit.record(context, "dataset.rename", dataSet.name() + " to " + name);
        context.status(HttpStatus.NO_CONTENT);
    }

    private void manifest(Context context) {
        context.contentType("application/json; charset=utf-8").result(manifestOf(finishedReplay(context)));
    }

    /** Only uploads are read, even where the manifest names files on the server. */
    private void verify(Context context) {
        Verification body = JsonBody.read(context, Verification.class);
        DataSet dataSet = finishedReplay(context);
        submissions.submitOnce(
                context,
                List.of(dataSet.id(), body),
                "dataset.verify",
                () -> new VerifyRequest(
                        dataSet.name(), manifestOf(dataSet), uploads.files(context, body.uploads()), null));
    }

    private void delete(Context context) {
        DataSet dataSet = named(context).dataSet();
        if (dataSet.kind() == DataSet.Kind.LIVE) {
            throw new ConflictResponse("Live data cannot be deleted by itself.");
        }
        submissions.submit(context, new DeleteRequest(dataSet), "dataset.delete");
    }

    private String manifestOf(DataSet dataSet) {
        return dataSets.manifestOf(dataSet.id())
                .orElseThrow(() -> new ConflictResponse("“" + dataSet.name() + "” has no manifest."));
    }

    private DataSet finishedReplay(Context context) {
        StoredDataSet stored = named(context);
        if (stored.dataSet().kind() != DataSet.Kind.REPLAY || stored.state() != DataSetState.DONE) {
            throw new ConflictResponse("“" + stored.dataSet().name() + "” is not a finished replay.");
        }
        return stored.dataSet();
    }

    private StoredDataSet named(Context context) {
        return new Parameters(context, "dataset").dataSet(dataSets);
    }
}
