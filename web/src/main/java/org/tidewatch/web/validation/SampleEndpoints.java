package org.tidewatch.web.validation;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.ValidationStore;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Times;

/** Finds, describes, closes and deletes samples. */
record SampleEndpoints(DataSets dataSets, ValidationStore store, EvidenceScan evidence, Audit audit) {
    record Held(String from, String to) {}

    record Listing(@Nullable Held held, List<SampleSummary> samples) {}

    void list(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(dataSets);
        context.json(new Listing(
                evidence.held(stored.dataSet().id())
                        .map(span -> new Held(
                                Times.local(span.from(), stored.calendar()),
                                Times.local(span.to() - 1, stored.calendar())))
                        .orElse(null),
                visibleIn(stored, context)
                        .filter(sample -> sample.purpose() == null)
                        .map(sample -> SampleSummary.of(sample, store.labels().postsOf(sample), stored))
                        .toList()));
    }

    void report(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(dataSets);
        StoredSample sample = find(context, stored);
        context.json(SampleResults.of(
                sample,
                store.labels().postsOf(sample),
                stored,
                Caller.find(context).isPresent()));
    }

    void close(Context context) {
        StoredSample sample = find(context);
        store.validation().close(sample, unchanged(EditConflict.replacesIn(context)));
        log(context, "sample.close", sample, "");
        context.status(HttpStatus.NO_CONTENT);
    }

    void delete(Context context) {
        JsonNode replaces = EditConflict.replacesIn(context);
        Optional<StoredSample> found = lookUp(context, new Parameters(context, "dataset").dataSet(dataSets));
        if (found.isEmpty() && replaces == null) {
            throw unknown(context);
        }
        found.ifPresent(sample -> {
            store.validation().delete(sample, unchanged(replaces));
            log(context, "sample.delete", sample, "");
        });
        context.status(HttpStatus.NO_CONTENT);
    }

    /** For a request with no parameter but the data set. */
    StoredSample find(Context context) {
        return find(context, new Parameters(context, "dataset").dataSet(dataSets));
    }

    StoredSample find(Context context, StoredDataSet stored) {
        return lookUp(context, stored).orElseThrow(() -> unknown(context));
    }

    private Optional<StoredSample> lookUp(Context context, StoredDataSet stored) {
        return visibleIn(stored, context)
                .filter(sample -> context.pathParam("id").equals(Long.toString(sample.id())))
                .findFirst();
    }

    /** The demo's posts are invented, but a team's own labels and its guide for coders are not. */
    private Stream<StoredSample> visibleIn(StoredDataSet stored, Context context) {
        boolean guest = Caller.find(context).isEmpty();
        return store.validation().of(stored.dataSet().id()).stream()
                .filter(sample -> !guest || sample.category() == null);
    }

    private static NotFoundResponse unknown(Context context) {
        return new NotFoundResponse("This data set has no sample " + context.pathParam("id") + ". It may be deleted.");
    }

    private static Precondition<Long> unchanged(@Nullable JsonNode replaces) {
        return revision -> EditConflict.check(
                replaces,
                revision,
                null,
                "The sample's labels have just changed, so someone may still be working on it.");
    }

    void log(Context context, String action, StoredSample sample, String detail) {
        audit.record(context, action, sample.dataSetId() + ": sample " + sample.id() + detail);
    }

    static StoredSample closed(StoredSample sample) {
        if (!sample.closed()) {
            throw new ConflictResponse("Finish the labelling first. Until then no coder may see another's labels.");
        }
        return sample;
    }
}
