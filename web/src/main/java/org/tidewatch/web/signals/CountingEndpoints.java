package org.tidewatch.web.signals;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import org.tidewatch.core.DataSet;
import org.tidewatch.sink.categories.AddedSignals;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.EditConflict;

/** Adds a signal to a running data set, and removes it. The run follows the store. */
record CountingEndpoints(AddedSignals added, CategoryEndpoints categories, Audit audit) {
    void add(Context context) {
        DataSet dataSet = categories.dataSet(context).dataSet();
        String name = categories.find(context).category().name();
        JsonNode replaces = EditConflict.replacesIn(context);
        if (dataSet.kind() == DataSet.Kind.REPLAY) {
            throw new ConflictResponse(
                    "A replay is counted once. Replay the archive again, and choose this signal there.");
        }
        if (!added.add(
                dataSet.id(),
                name,
                report -> EditConflict.check(
                        replaces,
                        report.made(),
                        null,
                        "The signal has just been made again, so its quality may differ from what you read."))) {
            throw CategoryEndpoints.notMade();
        }
        audit.record(context, "signal.add", dataSet.id() + ": " + name);
        context.status(HttpStatus.NO_CONTENT);
    }

    void remove(Context context) {
        String dataSetId = categories.dataSet(context).dataSet().id();
        String name = categories.find(context).category().name();
        added.remove(dataSetId, name);
        audit.record(context, "signal.remove", dataSetId + ": " + name);
        context.status(HttpStatus.NO_CONTENT);
    }
}
