package org.tidewatch.web.validation;

import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.api.Parameters;
import org.tidewatch.web.api.Times;
import org.tidewatch.web.http.Audit;

/** Finds, describes, closes and deletes samples. */
record Samples(Store store) {
    record Held(String from, String to) {}

    record Listing(@Nullable Held held, List<Summary> samples) {}

    void list(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store);
        context.json(new Listing(
                store.evidenceScan()
                        .held(stored.dataSet().id())
                        .map(span -> new Held(
                                Times.local(span.from(), stored.calendar()),
                                Times.local(span.to() - 1, stored.calendar())))
                        .orElse(null),
                store.validation().of(stored.dataSet().id()).stream()
                        .map(sample -> Summary.of(sample, store.labels().postsOf(sample), stored))
                        .toList()));
    }

    void report(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store);
        StoredSample sample = find(context, stored);
        context.json(Report.of(sample, store.labels().postsOf(sample), stored));
    }

    void close(Context context) {
        StoredSample sample = find(context);
        store.validation().close(sample);
        log(context, "sample.close", sample, "");
        context.status(HttpStatus.NO_CONTENT);
    }

    void delete(Context context) {
        StoredSample sample = find(context);
        store.validation().delete(sample);
        log(context, "sample.delete", sample, "");
        context.status(HttpStatus.NO_CONTENT);
    }

    /** For a request with no parameter but the data set. */
    StoredSample find(Context context) {
        return find(context, new Parameters(context, "dataset").dataSet(store));
    }

    StoredSample find(Context context, StoredDataSet stored) {
        String id = context.pathParam("id");
        return store.validation().of(stored.dataSet().id()).stream()
                .filter(sample -> id.equals(Long.toString(sample.id())))
                .findFirst()
                .orElseThrow(() -> new NotFoundResponse("This data set has no sample " + id + ". It may be deleted."));
    }

    void log(Context context, String action, StoredSample sample, String detail) {
        Audit.record(store, context, action, sample.dataSetId() + ": sample " + sample.id() + detail);
    }

    static StoredSample closed(StoredSample sample) {
        if (!sample.closed()) {
            throw new ConflictResponse("Finish the labelling first. Until then no coder may see another's labels.");
        }
        return sample;
    }
}
