package org.tidewatch.web.signals;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Category;
import org.tidewatch.sink.CategoryStore;
import org.tidewatch.sink.categories.Categories;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;

/** Lists, describes, saves and deletes categories. */
record CategoryEndpoints(DataSets dataSets, CategoryStore store, Audit audit) {
    record Edit(Definition definition, @Nullable JsonNode replaces) {}

    void list(Context context) {
        var parameters = new Parameters(context, "dataset");
        String dataSetId = parameters.single("dataset").isEmpty()
                ? null
                : parameters.dataSet(dataSets).dataSet().id();
        List<Counting> counted = dataSetId == null ? List.of() : Counting.in(dataSetId, store, dataSets);
        context.json(Map.of(
                "categories",
                store.categories().list().stream()
                        .map(stored -> CategoryView.of(stored, counted))
                        .toList()));
    }

    void show(Context context) {
        StoredDataSet dataSet = dataSet(context);
        Categories.Stored stored = find(context);
        context.json(CategoryDetail.of(
                CategoryView.of(stored, Counting.in(dataSet.dataSet().id(), store, dataSets)), store, dataSets));
    }

    void save(Context context) {
        Edit edit = JsonBody.read(context, Edit.class);
        Category wanted = edit.definition().named(context.pathParam("name"));
        store.categories().save(wanted, present -> {
            EditConflict.check(
                    edit.replaces(),
                    present.map(stored -> Definition.of(stored.category())).orElse(null),
                    Definition.of(wanted),
                    present.isEmpty()
                            ? "This signal has been deleted."
                            : "A signal named " + wanted.name() + " is stored with another definition.");
            if (present.filter(
                            stored -> stored.hasSamples() && !stored.category().asksTheSameAs(wanted))
                    .isPresent()) {
                throw new ConflictResponse(
                        "Posts have been drawn for these labels and this topic, so only the wording can change."
                                + " Delete its samples first, or start a new signal.");
            }
        });
        audit.record(context, "signal.save", wanted.name());
        context.status(HttpStatus.NO_CONTENT);
    }

    void delete(Context context) {
        JsonNode replaces = EditConflict.replacesIn(context);
        if (replaces == null || lookUp(context).isPresent()) {
            String name = find(context).category().name();
            store.categories()
                    .delete(
                            name,
                            present -> present.ifPresent(stored -> {
                                if (stored.added()) {
                                    throw new ConflictResponse("This signal is being counted. Stop that first.");
                                }
                                EditConflict.check(
                                        replaces,
                                        stored.revision(),
                                        null,
                                        "Its labels have just changed, so someone may still be working on it.");
                            }));
            audit.record(context, "signal.delete", name);
        }
        context.status(HttpStatus.NO_CONTENT);
    }

    void download(Context context) {
        String name = find(context).category().name();
        String file = store.categories().fileOf(name).orElseThrow(CategoryEndpoints::notMade);
        audit.record(context, "signal.download", name);
        context.contentType("application/json; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=\"" + name + ".json\"")
                .result(file);
    }

    /** For a request with no parameter but the data set. */
    StoredDataSet dataSet(Context context) {
        return new Parameters(context, "dataset").dataSet(dataSets);
    }

    Categories.Stored find(Context context) {
        return lookUp(context).orElseThrow(() -> new NotFoundResponse("There is no such signal. It may be deleted."));
    }

    static ConflictResponse notMade() {
        return new ConflictResponse("This signal has not been made yet.");
    }

    private Optional<Categories.Stored> lookUp(Context context) {
        return Optional.of(context.pathParam("name"))
                .filter(name -> name.matches("\\w+"))
                .flatMap(store.categories()::find);
    }
}
