package org.tidewatch.web.validation;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.StringWriter;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.LabelTable;

/** {@code GET /samples/ID/labels.csv}. */
record DownloadEndpoint(Labels labels, SampleEndpoints samples) implements Handler {
    @Override
    public void handle(Context context) throws IOException {
        StoredSample sample = SampleEndpoints.closed(samples.find(context));
        samples.log(context, "sample.download", sample, "");
        var csv = new StringWriter();
        CsvTables.write(LabelTable.of(labels, sample), csv);
        String name = sample.task().id() + "-labels-" + sample.id() + ".csv";
        context.contentType("text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .result(csv.toString());
    }
}
